package dev.asterism.jdbc.metadata;

/** Names, versions, words and limits. A limit of zero is none, or none that is fixed. */
public abstract class ProductFacts extends Capabilities {
    private static final int MOST_COLUMNS = 4096;
    private static final int MOST_JOINED_TABLES = 400;
    private static final int LONGEST_STATEMENT = 16_000_000;

    ProductFacts() {}

    @Override
    public String getDatabaseProductName() {
        return Product.NAME;
    }

    @Override
    public String getDatabaseProductVersion() {
        return Product.VERSION;
    }

    @Override
    public String getDriverName() {
        return Product.NAME + " JDBC Driver";
    }

    @Override
    public String getDriverVersion() {
        return Product.VERSION;
    }

    @Override
    public String getIdentifierQuoteString() {
        return "\"";
    }

    @Override
    public String getSQLKeywords() {
        return Vocabulary.KEYWORDS;
    }

    @Override
    public String getNumericFunctions() {
        return Vocabulary.NUMERIC_FUNCTIONS;
    }

    @Override
    public String getStringFunctions() {
        return Vocabulary.STRING_FUNCTIONS;
    }

    @Override
    public String getSystemFunctions() {
        return Vocabulary.SYSTEM_FUNCTIONS;
    }

    @Override
    public String getTimeDateFunctions() {
        return Vocabulary.TIME_DATE_FUNCTIONS;
    }

    @Override
    public String getSearchStringEscape() {
        return "\\";
    }

    @Override
    public String getExtraNameCharacters() {
        return "";
    }

    @Override
    public String getSchemaTerm() {
        return "schema";
    }

    @Override
    public String getProcedureTerm() {
        return "procedure";
    }

    @Override
    public String getCatalogTerm() {
        return "catalog";
    }

    @Override
    public String getCatalogSeparator() {
        return ".";
    }

    @Override
    public int getDriverMajorVersion() {
        return Product.major();
    }

    @Override
    public int getDriverMinorVersion() {
        return Product.minor();
    }

    @Override
    public int getDatabaseMajorVersion() {
        return Product.major();
    }

    @Override
    public int getDatabaseMinorVersion() {
        return Product.minor();
    }

    @Override
    public int getJDBCMajorVersion() {
        return 4;
    }

    @Override
    public int getJDBCMinorVersion() {
        return 3;
    }

    @Override
    public int getMaxBinaryLiteralLength() {
        return 0;
    }

    @Override
    public int getMaxCharLiteralLength() {
        return 0;
    }

    @Override
    public int getMaxColumnNameLength() {
        return 0;
    }

    @Override
    public int getMaxColumnsInGroupBy() {
        return 0;
    }

    @Override
    public int getMaxColumnsInIndex() {
        return 0;
    }

    @Override
    public int getMaxColumnsInOrderBy() {
        return 0;
    }

    @Override
    public int getMaxColumnsInSelect() {
        return MOST_COLUMNS;
    }

    @Override
    public int getMaxColumnsInTable() {
        return MOST_COLUMNS;
    }

    @Override
    public int getMaxConnections() {
        return 0;
    }

    @Override
    public int getMaxCursorNameLength() {
        return 0;
    }

    @Override
    public int getMaxIndexLength() {
        return 0;
    }

    @Override
    public int getMaxSchemaNameLength() {
        return 0;
    }

    @Override
    public int getMaxProcedureNameLength() {
        return 0;
    }

    @Override
    public int getMaxCatalogNameLength() {
        return 0;
    }

    @Override
    public int getMaxRowSize() {
        return 0;
    }

    @Override
    public int getMaxStatementLength() {
        return LONGEST_STATEMENT;
    }

    @Override
    public int getMaxStatements() {
        return 0;
    }

    @Override
    public int getMaxTableNameLength() {
        return 0;
    }

    @Override
    public int getMaxTablesInSelect() {
        return MOST_JOINED_TABLES;
    }

    @Override
    public int getMaxUserNameLength() {
        return 0;
    }
}
