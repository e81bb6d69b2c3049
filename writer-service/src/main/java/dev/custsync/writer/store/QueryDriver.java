package dev.custsync.writer.store;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.ibatis.executor.parameter.ParameterHandler;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlSource;
import org.apache.ibatis.parsing.XNode;
import org.apache.ibatis.scripting.LanguageDriver;
import org.apache.ibatis.session.Configuration;

/**
 * Lets MyBatis run a {@link Query} as it stands. Its own language would find placeholders in the user's names and
 * conditions, and spends more on each element of a {@code foreach} than the server spends on the row.
 */
public final class QueryDriver implements LanguageDriver {

    @Override
    public SqlSource createSqlSource(Configuration configuration, String script, Class<?> parameterType) {
        return query -> new BoundSql(configuration, ((Query) query).sql(), List.of(), query);
    }

    @Override
    public SqlSource createSqlSource(Configuration configuration, XNode script, Class<?> parameterType) {
        return createSqlSource(configuration, "", parameterType);
    }

    @Override
    public ParameterHandler createParameterHandler(MappedStatement mapped, Object query, BoundSql sql) {
        return new ParameterHandler() {
            @Override
            public Object getParameterObject() {
                return query;
            }

            @Override
            public void setParameters(PreparedStatement statement) throws SQLException {
                int index = 1;
                for (String text : ((Query) query).texts()) {
                    statement.setString(index++, text);
                }
            }
        };
    }
}
