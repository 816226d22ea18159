<#-- Whole statements. -->

Statement StatementEof() :
{
    final Statement statement;
}
{
    statement = AnyStatement() ( <SEMICOLON> )* <EOF> { return statement; }
}

SqlNode ValueEof() :
{
    final SqlNode e;
}
{
    e = Value() <EOF> { return e; }
}

Statement AnyStatement() :
{
    final Statement statement;
    QualifiedName name = null;
}
{
    (
        LOOKAHEAD({ atNamedSnapshot() }) statement = NamedSnapshot()
    |   statement = Create()
    |   statement = Drop()
    |   statement = Alter()
    |   statement = Truncate()
    |   LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("attach") }) { statement = Attach(); }
    |   LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("detach") }) statement = Detach()
    |   statement = Comment()
    |   statement = Copy()
    |   statement = Explain()
    |   statement = Setting()
    |   statement = Show()
    |   statement = TransactionControl()
    |   ( <DESCRIBE> | <DESC> ) [ <TABLE> ] name = RelationName() { statement = new Statement.Describe(name); }
    |   LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("kill") }) statement = Kill()
    |   LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("backup") }) <IDENTIFIER> <TO>
        { statement = new Statement.Backup(Text()); }
    |   <CHECKPOINT> { statement = new Statement.Checkpoint(); }
    |   <VACUUM> [ <FULL> ] [ LOOKAHEAD(1) <ANALYZE> ] [ name = RelationName() ]
        { statement = new Statement.Vacuum(name); }
    |   { statement = QueryOrChange(true); }
    )
    { return statement; }
}

JAVACODE boolean atNamedSnapshot() {
    return (getToken(1).kind == CREATE || getToken(1).kind == DROP) && getToken(2).image.equalsIgnoreCase("snapshot");
}

Statement NamedSnapshot() :
{
    final boolean drop;
    final boolean ifPossible;
}
{
    (
        <CREATE> <IDENTIFIER> ifPossible = IfNotExists() { drop = false; }
    |   <DROP> <IDENTIFIER> ifPossible = IfExists() { drop = true; }
    )
    { return new Statement.NamedSnapshot(Identifier(), drop, ifPossible); }
}

/** A statement that has a plan. */
Statement QueryOrChange(boolean liftLiterals) :
{
    final Token first = getToken(1);
    final Statement statement;
    SqlNodeList with = null;
    SqlNode e;
}
{
    [ with = WithList() ]
    {
        final String missing = MissingFeatures.statement(getToken(1));
        if (missing != null) {
            getNextToken();
            refuse(missing);
        }
    }
    (
        statement = Write(first, with, liftLiterals) { return statement; }
    |   LOOKAHEAD({ Lexer.startsQuery(getToken(1)) }) e = QueryOrExpr(ExprContext.ACCEPT_QUERY)
        e = OrderByLimitOpt(addWith(with, e))
        { return new Statement.Query(lexer().tree(e, null, first, token, nDynamicParams, liftLiterals)); }
    )
}

/** A query inside another statement. */
Statement.Query InnerQuery() :
{
    final Token first = getToken(1);
    final SqlNode e;
}
{
    e = WholeQuery() { return new Statement.Query(lexer().tree(e, null, first, token, nDynamicParams, false)); }
}

JAVACODE SqlNode WholeQuery() {
    if (!Lexer.startsQuery(getToken(1))) {
        throw new ParseException();
    }
    return OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY);
}

Statement Explain() :
{
    final Map<String, String> given = new LinkedHashMap<String, String>();
}
{
    <EXPLAIN>
    [
        <ANALYZE> { given.put("analyze", "true"); }
    |   LOOKAHEAD({ getToken(1).kind == LPAREN && !Lexer.of(this).opensQuery(getToken(1)) }) AddOptions(given)
    ]
    {
        return ExplainOptions.of(given, getPos()).explain(QueryOrChange(false));
    }
}

Statement Copy() :
{
    final Map<String, String> given = new LinkedHashMap<String, String>();
    final Token first = getToken(2);
    final SqlIdentifier table;
    SqlNodeList columns = null;
    final Statement.Query query;
    final String file;
}
{
    <COPY>
    (
        <LPAREN> query = InnerQuery() <RPAREN> <TO> file = CopyFile("TO", given)
    |   table = CompoundIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
        (
            <FROM> file = CopyFile("FROM", given)
            {
                final List<String> names = columns == null ? ImmutableList.<String>of() : SqlIdentifier.simpleNames(columns);
                return new Statement.CopyFrom(Names.relation(table), names, file, ImmutableMap.copyOf(given));
            }
        |   { query = new Statement.Query(lexer().tree(Nodes.selectFrom(table, columns), null, first, token, 0, false)); }
            <TO> file = CopyFile("TO", given)
        )
    )
    { return new Statement.CopyTo(query, file, ImmutableMap.copyOf(given)); }
}

/** The name of COPY's file, and the options after it. */
String CopyFile(String direction, Map<String, String> given) :
{
    final String file;
}
{
    [ <IDENTIFIER> { refuse("COPY " + direction + " " + token.image.toUpperCase(Locale.ROOT)); } ]
    file = Text() [ <WITH> ]
    ( AddOptions(given) | ( AddBareOption(given) )* )
    { return file; }
}

/** The arguments of read_csv or read_parquet, all as text: the file, and then the name and the value of each option. */
SqlNode FileCall(String name, SqlParserPos pos) :
{
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    final Map<String, String> given = new LinkedHashMap<String, String>();
    final String file;
}
{
    <LPAREN> [ <HOOK> { refuse("a parameter as the file of " + name); } ] file = Text()
    ( <COMMA> { addNamedOption(given); } )* <RPAREN>
    {
        arguments.add(Nodes.text(file, pos));
        for (Map.Entry<String, String> option : given.entrySet()) {
            arguments.add(Nodes.text(option.getKey(), pos));
            arguments.add(Nodes.text(option.getValue(), pos));
        }
        return FunctionCall.of(name, pos, arguments);
    }
}

/** An option as COPY takes it, or with = or => before its value. */
JAVACODE void addNamedOption(Map<String, String> given) {
    if (getToken(2).kind != EQ && getToken(2).kind != NAMED_ARGUMENT_ASSIGNMENT) {
        addOption(given);
        return;
    }
    final String name = AnyWord().toLowerCase(Locale.ROOT);
    final SqlParserPos pos = getPos();
    getNextToken();
    if (given.put(name, OptionText()) != null) {
        throw Problems.syntax("option " + name + " is given twice", pos);
    }
}

void AddOptions(Map<String, String> given) :
{
}
{
    <LPAREN> { addOption(given); } ( <COMMA> { addOption(given); } )* <RPAREN>
}

JAVACODE void addOption(Map<String, String> given) {
    final String name = AnyWord().toLowerCase(Locale.ROOT);
    final SqlParserPos pos = getPos();
    final String value = getToken(1).kind == COMMA || getToken(1).kind == RPAREN ? "true" : OptionText();
    if (given.put(name, value) != null) {
        throw Problems.syntax("option " + name + " is given twice", pos);
    }
}

/** The older spelling of COPY's options: CSV HEADER DELIMITER '|'. */
void AddBareOption(Map<String, String> given) :
{
    final String name = getToken(1).image.toLowerCase(Locale.ROOT);
    String value = "true";
}
{
    ( <IDENTIFIER> | <NULL> | <ESCAPE> ) [ LOOKAHEAD(1) [ <AS> ] value = Text() ]
    {
        if (name.equals("csv") || name.equals("binary")) {
            given.put("format", name);
        } else {
            given.put(name, value);
        }
    }
}

/** A word, a string, a number with perhaps a unit, or names in parentheses. */
String OptionText() :
{
    final Token first = getToken(1);
    final String text;
    final List<String> names;
}
{
    text = Text() { return text; }
|   [ <MINUS> | <PLUS> ] ( <UNSIGNED_INTEGER_LITERAL> | <DECIMAL_NUMERIC_LITERAL> ) [ <IDENTIFIER> ]
    { return textFrom(first); }
|   names = ColumnNames() { return String.join(",", names); }
|   <STAR> { return token.image; }
|   { return AnyWord(); }
}

String SettingName() :
{
    final SqlIdentifier name;
}
{
    LOOKAHEAD(2) <TIME> <ZONE> { return "time_zone"; }
|   LOOKAHEAD(2) <TRANSACTION> <ISOLATION> <LEVEL> { return "transaction_isolation"; }
|   <ALL> { return "all"; }
|   name = CompoundIdentifier()
    {
        final String text = String.join(".", name.names).toLowerCase(Locale.ROOT);
        return text.equals("timezone") ? "time_zone" : text;
    }
}

Statement Setting() :
{
    final String name;
    String value = null;
    String more;
}
{
    <RESET> name = SettingName() { return new Statement.SetOption(name, null); }
|   <SET> [ LOOKAHEAD(1) <SESSION> | LOOKAHEAD(1) <LOCAL> { refuse("SET LOCAL"); } ]
    [
        LOOKAHEAD(1) <TRANSACTION> { return new Statement.SetTransaction(false, TransactionMode()); }
    |   LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("characteristics") }) <IDENTIFIER> <AS> <TRANSACTION>
        { return new Statement.SetTransaction(true, TransactionMode()); }
    ]
    name = SettingName() [ LOOKAHEAD(1) ( <EQ> | <TO> ) ]
    (
        LOOKAHEAD(1) ( <DEFAULT_> | <LOCAL> )
    |   value = OptionText() ( <COMMA> more = OptionText() { value += "," + more; } )*
    )
    { return new Statement.SetOption(name, value); }
}

Statement Kill() :
{
    final String target;
}
{
    <IDENTIFIER>
    {
        target = AnyWord();
        if (!target.matches("(?i)query|session")) {
            throw Problems.syntax("write KILL QUERY id or KILL SESSION id", getPos());
        }
    }
    <UNSIGNED_INTEGER_LITERAL>
    {
        if (token.image.length() > 18) {
            throw Problems.syntax("the id is too long", getPos());
        }
        return new Statement.Kill(target.equalsIgnoreCase("session"), Long.parseLong(token.image));
    }
}

Statement Show() :
{
    String name = null;
}
{
    <SHOW>
    (
        LOOKAHEAD(1) <TABLES> [ ( <FROM> | <IN> ) name = Identifier() ] { return new Statement.ShowTables(name); }
    |   name = SettingName() { return new Statement.ShowOption(name); }
    )
}

/** Whether the mode is read-only; null if it does not say. Snapshots serve every level of isolation but the highest. */
Boolean TransactionMode() :
{
    Boolean readOnly = null;
}
{
    (
        <ISOLATION> <LEVEL>
        ( <READ> ( <COMMITTED> | <UNCOMMITTED> ) | <REPEATABLE> <READ> | <SERIALIZABLE> { refuse("SERIALIZABLE"); } )
    |   <READ> ( <ONLY> | <WRITE> ) { readOnly = token.kind == ONLY; }
    |   <COMMA>
    )*
    { return readOnly; }
}

Statement TransactionControl() :
{
    final String name;
}
{
    ( <BEGIN> [ <WORK> | <TRANSACTION> ] | <START> <TRANSACTION> )
    { return new Statement.Begin(Boolean.TRUE.equals(TransactionMode())); }
|   ( <COMMIT> | <END> ) [ <WORK> | <TRANSACTION> ] { return new Statement.Commit(); }
|   ( <ROLLBACK> | <ABORT> ) [ <WORK> | <TRANSACTION> ]
    [ <TO> name = SavepointName() { return new Statement.RollbackToSavepoint(name); } ]
    { return new Statement.Rollback(); }
|   <SAVEPOINT> { return new Statement.Savepoint(Identifier()); }
|   <RELEASE> { return new Statement.ReleaseSavepoint(SavepointName()); }
}

String SavepointName() :
{
    final String name;
}
{
    [ LOOKAHEAD(<SAVEPOINT> Identifier()) <SAVEPOINT> ] name = Identifier() { return name; }
}
