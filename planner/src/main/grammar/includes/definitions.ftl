<#-- CREATE, DROP and COMMENT. -->

QualifiedName RelationName() :
{
    final SqlIdentifier name;
}
{
    name = CompoundIdentifier() { return Names.relation(name); }
}

List<String> ColumnNames() :
{
    final SqlNodeList names;
}
{
    names = ParenthesizedSimpleIdentifierList() { return ImmutableList.copyOf(SqlIdentifier.simpleNames(names)); }
}

boolean IfNotExists() :
{
}
{
    LOOKAHEAD(2) <IF> <NOT> <EXISTS> { return true; }
|   { return false; }
}

boolean IfExists() :
{
}
{
    LOOKAHEAD(2) <IF> <EXISTS> { return true; }
|   { return false; }
}

boolean Cascade() :
{
}
{
    <CASCADE> { return true; }
|   [ <RESTRICT> ] { return false; }
}

Statement Create() :
{
    boolean orReplace = false;
    final boolean ifNotExists;
    final String name;
    final Statement statement;
}
{
    <CREATE> [ <OR> <REPLACE> { orReplace = true; } ]
    (
        <VIEW> statement = CreateView(orReplace)
    |   <TABLE> { if (orReplace) { refuse("CREATE OR REPLACE TABLE"); } } statement = CreateTable(false)
    |   LOOKAHEAD({ !orReplace && getToken(1).image.matches("(?i)temp|temporary|local|global") })
        statement = CreateTemporary()
    |   LOOKAHEAD({ !orReplace && (getToken(1).kind == UNIQUE || getToken(1).kind == INDEX) }) statement = CreateIndex()
    |   LOOKAHEAD({ !orReplace && getToken(1).kind == SCHEMA }) <SCHEMA> ifNotExists = IfNotExists() name = Identifier()
        { statement = new Statement.CreateSchema(name, ifNotExists); }
    |   LOOKAHEAD({ atStarSchema() }) statement = CreateStar(orReplace)
    |   { statement = otherObject("CREATE"); }
    )
    { return statement; }
}

/** Refuses a kind of object that PostgreSQL has; any other word is a syntax error. */
JAVACODE Statement otherObject(String verb) {
    final String kind = MissingFeatures.objectKind(getToken(1).image);
    if (kind == null) {
        throw new ParseException();
    }
    getNextToken();
    refuse(verb + " " + kind);
    return null;
}

Statement CreateView(boolean orReplace) :
{
    final boolean ifNotExists;
    final QualifiedName name;
    List<String> columns = ImmutableList.of();
    final Statement.Query query;
}
{
    ifNotExists = IfNotExists() name = RelationName() [ columns = ColumnNames() ] <AS> query = InnerQuery()
    { return new Statement.CreateView(name, orReplace, ifNotExists, columns, query); }
}

Statement CreateIndex() :
{
    final List<String> columns = new ArrayList<String>();
    final boolean ifNotExists;
    final QualifiedName table;
    boolean unique = false;
    String name = null;
}
{
    [ <UNIQUE> { unique = true; } ] <INDEX> ifNotExists = IfNotExists() [ name = Identifier() ]
    <ON> table = RelationName() [ <USING> Identifier() ]
    <LPAREN> AddIndexColumn(columns) ( <COMMA> AddIndexColumn(columns) )* <RPAREN>
    [ <WHERE> { refuse("a partial index"); } ]
    { return new Statement.CreateIndex(name, unique, ifNotExists, table, ImmutableList.copyOf(columns)); }
}

/** An index finds rows and does not order them, so a direction changes nothing. */
void AddIndexColumn(List<String> columns) :
{
    final SqlNode e;
}
{
    e = Value() [ <ASC> | <DESC> ] [ <NULLS> ( <FIRST> | <LAST> ) ]
    {
        if (!(e instanceof SqlIdentifier) || !((SqlIdentifier) e).isSimple()) {
            refuse("an index on an expression");
        }
        columns.add(((SqlIdentifier) e).getSimple());
    }
}

Statement CreateTemporary() :
{
    final Statement statement;
}
{
    {
        if (getToken(1).image.matches("(?i)local|global")) {
            getNextToken();
        }
        expectWord(getToken(1).image.equalsIgnoreCase("temp") ? "temp" : "temporary");
    }
    ( <TABLE> statement = CreateTable(true) | { statement = otherObject("CREATE TEMPORARY"); } )
    { return statement; }
}

Statement CreateTable(boolean temporary) :
{
    final List<TableElement> elements = new ArrayList<TableElement>();
    final boolean ifNotExists;
    final QualifiedName name;
    final Statement.Query query;
    List<String> columns = ImmutableList.of();
    boolean withData = true;
    TableElement.Order order = null;
}
{
    ifNotExists = IfNotExists() name = RelationName()
    (
        LOOKAHEAD({ atTableFromQuery() })
        [ columns = ColumnNames() ] [ order = TableOrder() ] <AS> query = InnerQuery()
        [ <WITH> [ <NO> { withData = false; } ] <DATA> ]
        { return new Statement.CreateTableAs(name, temporary, ifNotExists, columns, order, query, withData); }
    |   <LPAREN> AddTableElement(elements) ( <COMMA> AddTableElement(elements) )* <RPAREN>
        [ order = TableOrder() { elements.add(order); } ]
        [ <PARTITION> { refuse("a partitioned table"); } | <WITH> { refuse("a storage parameter"); } ]
        [ <ON> <COMMIT> ( ( <DROP> | <DELETE> ) { refuse("ON COMMIT " + token.image); } | { expectWord("preserve"); } <ROWS> ) ]
        { return new Statement.CreateTable(name, temporary,  ifNotExists, ImmutableList.copyOf(elements)); }
    )
}

/** Whether a new table's name is followed by no definitions of columns: at most by their names. */
JAVACODE boolean atTableFromQuery() {
    if (getToken(1).kind != LPAREN) {
        return getToken(1).kind == AS || getToken(1).kind == ORDER;
    }
    final int next = lexer().afterParentheses(getToken(1)).kind;
    return next == AS || (next == ORDER && (getToken(3).kind == COMMA || getToken(3).kind == RPAREN));
}

TableElement.Order TableOrder() :
{
    final List<String> columns = new ArrayList<String>();
}
{
    <ORDER> <BY>
    (
        LOOKAHEAD(1) <LPAREN> AddSortColumn(columns) ( <COMMA> AddSortColumn(columns) )* <RPAREN>
    |   AddSortColumn(columns) ( <COMMA> AddSortColumn(columns) )*
    )
    { return new TableElement.Order(ImmutableList.copyOf(columns)); }
}

void AddSortColumn(List<String> columns) :
{
    final SqlNode e;
}
{
    e = Value()
    {
        if (!(e instanceof SqlIdentifier) || !((SqlIdentifier) e).isSimple()) {
            refuse("a table ordered by an expression");
        }
        columns.add(((SqlIdentifier) e).getSimple());
    }
    [ <ASC> | <DESC> { refuse("a table in descending order"); } ]
    [ <NULLS> ( <LAST> | <FIRST> { refuse("a table ordered with NULLS FIRST"); } ) ]
}

void AddTableElement(List<TableElement> elements) :
{
    final TableElement constraint;
}
{
    AddColumn(elements)
|   <LIKE> { refuse("CREATE TABLE LIKE"); }
|   constraint = TableConstraint() { elements.add(constraint); }
}

TableElement TableConstraint() :
{
    final List<String> columns;
    final TableElement constraint;
    final boolean primary;
    String name = null;
}
{
    [ <CONSTRAINT> name = Identifier() ]
    (
        primary = KeyKind() columns = ColumnNames() { return new TableElement.Key(name, primary, columns, Enforced()); }
    |   <FOREIGN> <KEY> columns = ColumnNames() constraint = References(name, columns) { return constraint; }
    |   constraint = Check(name) { return constraint; }
    )
}

void AddColumn(List<TableElement> elements) :
{
    final List<TableElement> constraints = new ArrayList<TableElement>();
    final String column;
    final DataType type;
    boolean nullable = true;
    boolean primary;
    String defaultSql = null;
    ColumnDefinition.Identity identity = null;
    String name;
    Token first;
    TableElement element;
}
{
    column = Identifier()
    (
        LOOKAHEAD({ TypeNames.serial(getToken(1)) != null }) <IDENTIFIER>
        { type = TypeNames.serial(token); identity = new ColumnDefinition.Identity(false, 1, 1); }
    |   type = ColumnType()
    )
    (
        { name = null; }
        [ <CONSTRAINT> name = Identifier() ]
        (
            <NOT> <NULL> { nullable = false; }
        |   <NULL>
        |   <DEFAULT_> { first = getToken(1); } ValueAbove(Precedence.IS) { defaultSql = textFrom(first); }
        |   primary = KeyKind()
            { constraints.add(new TableElement.Key(name, primary, ImmutableList.of(column), Enforced())); }
        |   element = References(name, ImmutableList.of(column)) { constraints.add(element); }
        |   element = Check(name) { constraints.add(element); }
        |   <COLLATE> { Nodes.checkCollation(CompoundIdentifier()); }
        |   identity = Identity()
        )
    )*
    {
        if (identity != null && (defaultSql != null || !type.kind().isInteger())) {
            throw Problems.syntax("an identity column must be an integer with no default", getPos());
        }
        elements.add(new TableElement.Column(column, type, nullable && identity == null, defaultSql, identity));
        elements.addAll(constraints);
    }
}

ColumnDefinition.Identity Identity() :
{
    boolean always = true;
    Long start = null;
    long increment = 1;
}
{
    <GENERATED> ( <BY> <DEFAULT_> { always = false; } | { expectWord("always"); } ) <AS>
    [ <LPAREN> { refuse("a generated column"); } ]
    { expectWord("identity"); }
    [
        <LPAREN>
        (
            <START> [ <WITH> ] start = WholeNumber()
        |   <IDENTIFIER>
            {
                if (!token.image.equalsIgnoreCase("increment")) {
                    refuse("the identity option " + token.image.toUpperCase(Locale.ROOT));
                }
            }
            [ <BY> ] increment = WholeNumber()
        |   <COMMA>
        )+
        <RPAREN>
    ]
    {
        if (increment == 0) {
            throw Problems.at(SqlState.INVALID_PARAMETER_VALUE, "INCREMENT must not be zero", getPos());
        }
        return new ColumnDefinition.Identity(always, start == null ? Long.signum(increment) : start, increment);
    }
}

long WholeNumber() :
{
    final SqlNode e;
}
{
    e = Operand() { return Nodes.wholeNumber(e); }
}

/** Whether the key is primary. */
boolean KeyKind() :
{
}
{
    <PRIMARY> <KEY> { return true; }
|   <UNIQUE> [ <NULLS> [ <NOT> { refuse("NULLS NOT DISTINCT"); } ] <DISTINCT> ] { return false; }
}

TableElement Check(String name) :
{
    final Token first;
    final String sql;
}
{
    <CHECK> <LPAREN> { first = getToken(1); } Value() { sql = textFrom(first); } <RPAREN>
    {
        if (!Enforced()) {
            refuse("CHECK NOT ENFORCED");
        }
        return new TableElement.Check(name, sql);
    }
}

TableElement References(String name, List<String> columns) :
{
    final QualifiedName parent;
    List<String> parentColumns = ImmutableList.of();
    ForeignKeyDefinition.OnDelete onDelete = ForeignKeyDefinition.OnDelete.RESTRICT;
    ForeignKeyDefinition.OnDelete onUpdate;
}
{
    <REFERENCES> parent = RelationName() [ parentColumns = ColumnNames() ]
    [
        LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("match") }) <IDENTIFIER>
        ( <FULL> { refuse("MATCH FULL"); } | { expectWord("simple"); } )
    ]
    (
        <ON>
        (
            <DELETE> onDelete = ReferentialAction()
        |   <UPDATE> onUpdate = ReferentialAction()
            {
                if (onUpdate != ForeignKeyDefinition.OnDelete.RESTRICT) {
                    refuse("ON UPDATE " + onUpdate.name().replace('_', ' '));
                }
            }
        )
    )*
    { return new TableElement.ForeignKey(name, columns, parent, parentColumns, onDelete, Enforced()); }
}

ForeignKeyDefinition.OnDelete ReferentialAction() :
{
}
{
    ( <RESTRICT> | <NO> <ACTION> ) { return ForeignKeyDefinition.OnDelete.RESTRICT; }
|   <CASCADE> { return ForeignKeyDefinition.OnDelete.CASCADE; }
|   <SET> ( <NULL> | <DEFAULT_> { refuse("SET DEFAULT"); } ) { return ForeignKeyDefinition.OnDelete.SET_NULL; }
}

/** Reads what may follow a constraint. */
boolean Enforced() :
{
    boolean enforced = true;
}
{
    (
        LOOKAHEAD(2)
        (
            <NOT> ( <ENFORCED> { enforced = false; } | <DEFERRABLE> )
        |   <ENFORCED>
        |   <DEFERRABLE> { refuse("a deferrable constraint"); }
        |   <INITIALLY>
            {
                if (getToken(1).image.equalsIgnoreCase("deferred")) {
                    refuse("a deferrable constraint");
                }
                expectWord("immediate");
            }
        )
    )*
    { return enforced; }
}

Statement Drop() :
{
    final List<QualifiedName> names = new ArrayList<QualifiedName>();
    final Statement.ObjectKind kind;
    QualifiedName name;
    final boolean ifExists;
}
{
    <DROP>
    (
        ( <TABLE> | <VIEW> | <INDEX> | <SCHEMA> )
        { kind = Statement.ObjectKind.valueOf(token.image.toUpperCase(Locale.ROOT)); }
    |   LOOKAHEAD({ atStarSchema() }) <IDENTIFIER> <SCHEMA> { kind = Statement.ObjectKind.STAR; }
    |   { return otherObject("DROP"); }
    )
    ifExists = IfExists()
    name = RelationName() { names.add(name); } ( <COMMA> name = RelationName() { names.add(name); } )*
    { return new Statement.Drop(kind, ImmutableList.copyOf(names), ifExists, Cascade()); }
}

Statement Comment() :
{
    final QualifiedName relation;
    final SqlIdentifier name;
    String column = null;
    String text = null;
}
{
    <COMMENT> <ON>
    (
        ( <TABLE> | <VIEW> ) relation = RelationName()
    |   <COLUMN> name = CompoundIdentifier()
        {
            if (name.names.size() < 2) {
                throw new ParseException();
            }
            relation = Names.relation(name.skipLast(1));
            column = Util.last(name.names);
        }
    |   { return otherObject("COMMENT ON"); }
    )
    <IS> ( text = Text() | <NULL> )
    { return new Statement.Comment(relation, column, text); }
}
