package dev.custsync.writer.store;

import java.math.BigInteger;
import java.util.List;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The MyBatis mapper for {@code custsync_misses} and {@code custsync_held}. */
interface OwnRows {

    record MissRow(BigInteger key, @Nullable String id, String kind, String reason) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record HeldRow(BigInteger key, String kind, long weight, byte[] message, boolean due) {}

    record HeldKey(BigInteger key, long weight, long bytes) {}

    @Insert("""
            <script>INSERT INTO custsync_misses (name, row_key, cust_id, kind, reason, missed_at) VALUES
            <foreach collection="rows" item="row" separator=",">
              (#{name}, #{row.key}, LEFT(#{row.id}, 255), #{row.kind}, LEFT(#{row.reason}, 500), UTC_TIMESTAMP(3))
            </foreach>
            ON DUPLICATE KEY UPDATE cust_id = VALUES(cust_id), kind = VALUES(kind), reason = VALUES(reason),
              missed_at = VALUES(missed_at)</script>""")
    void recordMisses(String name, List<MissRow> rows);

    @Select("""
            SELECT row_key FROM custsync_misses
            WHERE name = #{name} AND row_key BETWEEN #{first} AND #{last} LIMIT #{limit}""")
    List<BigInteger> missesBetween(String name, BigInteger first, BigInteger last, int limit);

    @Delete("""
            <script>DELETE FROM custsync_misses WHERE name = #{name} AND row_key IN
            <foreach collection="keys" item="key" open="(" separator="," close=")">#{key}</foreach></script>""")
    void deleteMisses(String name, List<BigInteger> keys);

    /** The assignments run in order, so the weight comes last. */
    @Insert("""
            <script>INSERT INTO custsync_held (name, row_key, kind, weight, message, due) VALUES
            <foreach collection="rows" item="row" separator=",">
              (#{name}, #{row.key}, #{row.kind}, #{row.weight}, #{row.message}, #{row.due})
            </foreach>
            ON DUPLICATE KEY UPDATE
              kind = IF(VALUES(weight) >= weight, VALUES(kind), kind),
              message = IF(VALUES(weight) >= weight, VALUES(message), message),
              due = IF(VALUES(weight) >= weight, VALUES(due), due),
              weight = GREATEST(VALUES(weight), weight)</script>""")
    void hold(String name, List<HeldRow> rows);

    @Select("""
            SELECT row_key FROM custsync_held
            WHERE name = #{name} AND row_key BETWEEN #{first} AND #{last} LIMIT #{limit}""")
    List<BigInteger> heldBetween(String name, BigInteger first, BigInteger last, int limit);

    /** Deletes the rows that are no heavier than the given ones. */
    @Delete("""
            <script>DELETE FROM custsync_held WHERE name = #{name} AND
            <foreach collection="rows" item="row" open="(" separator=" OR " close=")">
              (row_key = #{row.key} AND #{row.weight} >= weight)
            </foreach></script>""")
    void release(String name, List<HeldKey> rows);

    @Select("""
            SELECT row_key, weight, LENGTH(message) AS bytes FROM custsync_held FORCE INDEX (by_due)
            WHERE name = #{name} AND due = TRUE AND row_key > #{after} AND (#{unmatchedToo} OR kind <> 'UNMATCHED')
            ORDER BY row_key LIMIT #{limit}""")
    @Arg(column = "row_key", javaType = BigInteger.class)
    @Arg(column = "weight", javaType = long.class)
    @Arg(column = "bytes", javaType = long.class)
    List<HeldKey> due(String name, BigInteger after, boolean unmatchedToo, int limit);

    @Select("""
            <script>SELECT row_key, kind, weight, message, due FROM custsync_held WHERE name = #{name} AND row_key IN
            <foreach collection="rows" item="row" open="(" separator="," close=")">#{row.key}</foreach></script>""")
    @Arg(column = "row_key", javaType = BigInteger.class)
    @Arg(column = "kind", javaType = String.class)
    @Arg(column = "weight", javaType = long.class)
    @Arg(column = "message", javaType = byte[].class)
    @Arg(column = "due", javaType = boolean.class)
    List<HeldRow> held(String name, List<HeldKey> rows);
}
