package dev.asterism.frameworks.hibernate;

import dev.asterism.jdbc.AsterismError;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.dialect.PostgreSQLDriverKind;
import org.hibernate.dialect.function.CommonFunctionFactory;
import org.hibernate.exception.spi.ViolatedConstraintNameExtractor;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.tool.schema.extract.internal.InformationExtractorJdbcDatabaseMetaDataImpl;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.InformationExtractor;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.jdbc.BlobJdbcType;
import org.hibernate.type.descriptor.jdbc.ClobJdbcType;
import org.hibernate.type.descriptor.jdbc.spi.JdbcTypeRegistry;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's dialect, less what only PostgreSQL has: large objects, times with a zone, row ids, casts of one's own. */
public class AsterismDialect extends PostgreSQLDialect {
    private static final int POSTGRESQL_VERSION = 15;

    public AsterismDialect() {
        super(DatabaseVersion.make(POSTGRESQL_VERSION), PostgreSQLDriverKind.OTHER);
    }

    @Override
    protected String columnType(int code) {
        return super.columnType(storedAs(code));
    }

    @Override
    protected String castType(int code) {
        return super.castType(storedAs(code));
    }

    @Override
    public boolean equivalentTypes(int mapped, int found) {
        return switch (storedAs(mapped)) {
            case SqlTypes.LONG32VARCHAR -> super.equivalentTypes(SqlTypes.VARCHAR, found);
            case SqlTypes.LONG32VARBINARY -> super.equivalentTypes(SqlTypes.VARBINARY, found);
            default -> super.equivalentTypes(storedAs(mapped), storedAs(found));
        };
    }

    /** Large values lie in their rows, and a time with a zone is kept in UTC. */
    private static int storedAs(int code) {
        return switch (code) {
            case SqlTypes.BLOB -> SqlTypes.LONG32VARBINARY;
            case SqlTypes.CLOB, SqlTypes.NCLOB -> SqlTypes.LONG32VARCHAR;
            case SqlTypes.TIME_WITH_TIMEZONE, SqlTypes.TIME_UTC -> SqlTypes.TIME;
            default -> code;
        };
    }

    @Override
    public void contributeTypes(TypeContributions contributions, ServiceRegistry services) {
        super.contributeTypes(contributions, services);
        JdbcTypeRegistry types = contributions.getTypeConfiguration().getJdbcTypeRegistry();
        types.addDescriptor(SqlTypes.BLOB, BlobJdbcType.MATERIALIZED);
        types.addDescriptor(SqlTypes.CLOB, ClobJdbcType.MATERIALIZED);
        types.addDescriptor(SqlTypes.NCLOB, ClobJdbcType.MATERIALIZED);
    }

    @Override
    public boolean supportsMaterializedLobAccess() {
        return true;
    }

    /** PostgreSQL's forms of these would look for a large object. */
    @Override
    public void initializeFunctionRegistry(FunctionContributions contributions) {
        super.initializeFunctionRegistry(contributions);
        CommonFunctionFactory functions = new CommonFunctionFactory(contributions);
        functions.concat_pipeOperator();
        functions.length_characterLength();
        functions.bitLength();
        functions.octetLength();
    }

    /** The statements after the first make casts, which a text parameter does not need. */
    @Override
    public String[] getCreateEnumTypeCommand(String name, String[] values) {
        return new String[] {super.getCreateEnumTypeCommand(name, values)[0]};
    }

    @Override
    public @Nullable String rowId(String rowId) {
        return null;
    }

    @Override
    public boolean supportsRecursiveSearchClause() {
        return false;
    }

    @Override
    public boolean supportsRecursiveCycleClause() {
        return false;
    }

    @Override
    public boolean supportsRecursiveCycleUsingClause() {
        return false;
    }

    @Override
    public InformationExtractor getInformationExtractor(ExtractionContext context) {
        return new InformationExtractorJdbcDatabaseMetaDataImpl(context);
    }

    @Override
    public ViolatedConstraintNameExtractor getViolatedConstraintNameExtractor() {
        return failure -> AsterismError.of(failure)
                .flatMap(error -> error.constraint().or(error::column))
                .orElse(null);
    }

    /** Any other failure leaves its transaction usable. */
    @Override
    public boolean causesRollback(SQLException failure) {
        return failure instanceof SQLTransactionRollbackException;
    }
}
