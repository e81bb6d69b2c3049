package dev.custsync.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import dev.custsync.sandbox.api.SimulatedApi;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.infrastructure.item.database.JdbcPagingItemReader;
import org.springframework.batch.infrastructure.item.database.Order;
import org.springframework.batch.infrastructure.item.database.builder.JdbcPagingItemReaderBuilder;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Spring Batch with its job repository in the same database: one step per key range, side by side, whose processors
 * share one thread pool. An item is one call.
 */
final class SpringBatchJob {

    private static final int PAGE = 2_000;

    private SpringBatchJob() {}

    static void run(Tuning tuning, Tables tables, BlockingApi api) throws Exception {
        JobRepository repository = repository(tables);
        AsyncTaskExecutor callers = new TaskExecutorAdapter(Executors.newFixedThreadPool(tuning.get("concurrency")));
        Flow[] ranges = new Flow[tuning.get("ranges")];
        long span = tables.highestKey() / ranges.length + 1;
        for (int i = 0; i < ranges.length; i++) {
            JdbcPagingItemReader<Call.Row> rows = rows(tables, i * span, (i + 1) * span);
            ChunkOrientedStepBuilder<Call, Call.Answer> step = new ChunkOrientedStepBuilder<Call, Call.Answer>(
                            "range-" + i, repository, tuning.get("chunk"))
                    .reader(() -> nextCall(rows)).stream(rows)
                            .processor(api::ask)
                            .writer(chunk -> tables.store(chunk.getItems()))
                            .transactionManager(tables.transactions);
            if (tuning.get("concurrency") > 1) {
                step.taskExecutor(callers);
            }
            ranges[i] = new FlowBuilder<Flow>("flow-" + i).start(step.build()).build();
        }
        Flow all = new FlowBuilder<Flow>("all")
                .split(new SimpleAsyncTaskExecutor())
                .add(ranges)
                .build();
        Job job = new JobBuilder("enrich", repository).start(all).end().build();

        TaskExecutorJobOperator operator = new TaskExecutorJobOperator();
        operator.setJobRepository(repository);
        operator.setJobRegistry(new MapJobRegistry());
        operator.afterPropertiesSet();
        JobExecution execution = operator.start(job, new JobParameters());
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            throw new IllegalStateException("The job failed: " + execution.getAllFailureExceptions());
        }
    }

    private static JobRepository repository(Tables tables) throws Exception {
        new ResourceDatabasePopulator(new ClassPathResource("org/springframework/batch/core/schema-mysql.sql"))
                .execute(tables.pool);
        JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
        factory.setDataSource(tables.pool);
        factory.setTransactionManager(tables.transactions);
        factory.afterPropertiesSet();
        return requireNonNull(factory.getObject());
    }

    private static JdbcPagingItemReader<Call.Row> rows(Tables tables, long after, long upTo) throws Exception {
        JdbcPagingItemReader<Call.Row> reader = new JdbcPagingItemReaderBuilder<Call.Row>()
                .name("rows")
                .dataSource(tables.pool)
                .selectClause("id, cust_id")
                .fromClause("cust_info")
                .whereClause("id > " + after + " AND id <= " + upTo + " AND " + Tables.PENDING)
                .sortKeys(Map.of("id", Order.ASCENDING))
                .pageSize(PAGE)
                .rowMapper(Tables.ROW)
                .build();
        reader.afterPropertiesSet();
        return reader;
    }

    private static @Nullable Call nextCall(JdbcPagingItemReader<Call.Row> reader) throws Exception {
        List<Call.Row> rows = new ArrayList<>();
        Call.Row row;
        while (rows.size() < SimulatedApi.MAX_IDS && (row = reader.read()) != null) {
            rows.add(row);
        }
        return rows.isEmpty() ? null : Call.of(rows);
    }
}
