package dev.custsync.writer.store;

import java.math.BigInteger;
import java.util.List;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Lang;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.StatementType;
import org.jspecify.annotations.Nullable;

/** The MyBatis mapper for the user's tables, whose statements the settings decide. */
interface UserTables {

    /** A source row; {@code standing} is the ordinal of its {@link Standing}. */
    record SourceRow(BigInteger key, @Nullable String id, int standing) {}

    /** A detail row, with its auto-increment value if it has one. A row without a stamp has the lowest. */
    record DetailRow(String id, long stamp, @Nullable BigInteger serial) {}

    @Lang(QueryDriver.class)
    @Options(statementType = StatementType.STATEMENT)
    @Select("query")
    @Arg(column = "row_key", javaType = BigInteger.class)
    @Arg(column = "customer", javaType = String.class)
    @Arg(column = "standing", javaType = int.class)
    List<SourceRow> sourceRows(Query query);

    @Lang(QueryDriver.class)
    @Options(statementType = StatementType.STATEMENT)
    @Select("query")
    @Arg(column = "customer", javaType = String.class)
    @Arg(column = "stamp", javaType = long.class)
    @Arg(column = "serial_number", javaType = BigInteger.class)
    List<DetailRow> detailRows(Query query);

    @Lang(QueryDriver.class)
    @Options(statementType = StatementType.STATEMENT)
    @Select("query")
    @Nullable
    BigInteger number(Query query);

    @Lang(QueryDriver.class)
    @Options(statementType = StatementType.STATEMENT)
    @Update("query")
    void write(Query query);
}
