package dev.custsync.sandbox.customers;

import dev.custsync.sandbox.database.Schema;

/** Fills a database with sample customers. Running it again adds only what is missing. */
public final class LoadCustomers {
    private LoadCustomers() {}

    public static void main(String[] args) {
        if (args.length != 3 || !args[2].matches("\\d{1,9}")) {
            System.err.println("Usage: LoadCustomers JDBC_URL USERNAME ROWS   (the password is read from DB_PASSWORD)");
            System.exit(2);
        }
        Schema schema = new Schema(args[0], args[1], System.getenv().getOrDefault("DB_PASSWORD", ""));
        try {
            LegacyTables.create(schema, Long.parseLong(args[2]));
            System.out.println("cust_info holds " + schema.count("SELECT COUNT(*) FROM cust_info") + " customers");
        } catch (IllegalStateException e) {
            System.err.println("Cannot load the sample customers: " + e.getMessage());
            System.exit(1);
        }
    }
}
