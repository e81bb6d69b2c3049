package dev.custsync.writer.store;

import java.util.List;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.SqlSource;
import org.apache.ibatis.scripting.defaults.RawLanguageDriver;
import org.apache.ibatis.session.Configuration;

/**
 * Lets MyBatis run a {@link Query} as it stands. Its own language would find placeholders in the user's names and
 * conditions, and spends more on each element of a {@code foreach} than the server spends on the row.
 */
public final class QueryDriver extends RawLanguageDriver {

    @Override
    public SqlSource createSqlSource(Configuration configuration, String script, Class<?> parameterType) {
        return query -> new BoundSql(configuration, ((Query) query).sql(), List.of(), query);
    }
}
