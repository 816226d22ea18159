<#-- Calls of functions: the ordinary form, the standard's forms with keywords, and JDBC's escapes. -->

SqlNode Call(String name, SqlParserPos pos) :
{
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    final List<FunctionCall.Modifier> modifiers = new ArrayList<FunctionCall.Modifier>();
    SqlNodeList order = SqlNodeList.EMPTY;
    SqlNode filter = null;
    SqlNode window = null;
    SqlNode e;
}
{
    <LPAREN>
    [
        <STAR> { modifiers.add(FunctionCall.Modifier.STAR); }
    |   [ <ALL> | <DISTINCT> { modifiers.add(FunctionCall.Modifier.DISTINCT); } ]
        AddValues(arguments)
        [ NullHandling(modifiers) ]
        [ order = OrderBy(true) ]
    ]
    <RPAREN>
    [ LOOKAHEAD(2) NullHandling(modifiers) ]
    [
        LOOKAHEAD(<WITHIN> <GROUP> <LPAREN>, { order.isEmpty() }) <WITHIN> <GROUP> <LPAREN> order = OrderBy(true) <RPAREN>
        { modifiers.add(FunctionCall.Modifier.WITHIN_GROUP); }
    ]
    [ LOOKAHEAD(2) <FILTER> <LPAREN> <WHERE> filter = Value() <RPAREN> ]
    [ LOOKAHEAD(2) <OVER> ( window = WindowSpecification() | window = SimpleIdentifier() ) ]
    { return new FunctionCall(name, Nodes.withUnitAsText(name, arguments), modifiers, order, filter, window, pos); }
}

void NullHandling(List<FunctionCall.Modifier> modifiers) :
{
}
{
    <IGNORE> <NULLS> { modifiers.add(FunctionCall.Modifier.IGNORE_NULLS); }
|   <RESPECT> <NULLS>
}

/** Functions named by reserved words. */
SqlNode ReservedFunction() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final String name = getToken(1).image;
    final DataType type;
    int precision = -1;
    SqlNode e;
}
{
    <CAST> <LPAREN> e = Value() <AS> type = ColumnType() <RPAREN> { return new TypeCast(e, type, pos); }
|   ( <LEFT> | <RIGHT> ) e = Call(name, pos) { return e; }
|   (
        <CURRENT_CATALOG> | <CURRENT_DATE> | <CURRENT_SCHEMA> | <CURRENT_TIME> | <CURRENT_TIMESTAMP>
    |   <CURRENT_USER> | <LOCALTIME> | <LOCALTIMESTAMP> | <SESSION_USER>
    )
    [ LOOKAHEAD(1) <LPAREN> [ precision = UnsignedIntLiteral() ] <RPAREN> ]
    { return Nodes.contextValue(name, precision, pos); }
}

/** Words that are ordinary names unless a parenthesis follows. */
SqlNode SpecialForm() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    final DataType type;
    String name = getToken(1).image;
    SqlNode e;
}
{
    <EXISTS> e = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_QUERY)
    { return Nodes.exists(((SqlNodeList) e).get(0), pos); }
|   <ROW> <LPAREN> AddValues(arguments) <RPAREN> { return new SqlBasicCall(SqlStdOperatorTable.ROW, arguments, pos); }
|   <CONVERT> <LPAREN> e = Value() <COMMA> type = ColumnType() <RPAREN> { return new TypeCast(e, type, pos); }
|   (
        <EXTRACT> <LPAREN>
        ( name = Text() | name = Identifier() ) { arguments.add(Nodes.text(name.toLowerCase(Locale.ROOT), pos)); }
        <FROM> e = Value() { arguments.add(e); name = "extract"; }
    |   <POSITION> <LPAREN> e = ValueAbove(Precedence.PREDICATE) { arguments.add(e); }
        ( <IN> | <COMMA> ) AddValues(arguments)
    |   <SUBSTRING> <LPAREN> AddValues(arguments)
        [
            <FROM> AddValues(arguments) [ <FOR> AddValues(arguments) ]
        |   <FOR> { arguments.add(SqlLiteral.createExactNumeric("1", pos)); } AddValues(arguments)
        ]
    |   <OVERLAY> <LPAREN> AddValues(arguments)
        [ <PLACING> AddValues(arguments) <FROM> AddValues(arguments) [ <FOR> AddValues(arguments) ] ]
    |   <TRIM> <LPAREN> { name = "btrim"; }
        [ <BOTH> | <LEADING> { name = "ltrim"; } | <TRAILING> { name = "rtrim"; } ]
        (
            <FROM> AddValues(arguments)
        |   AddValues(arguments) [ <FROM> e = Value() { arguments.add(0, e); } ]
        )
    )
    <RPAREN> { return FunctionCall.of(name, pos, arguments); }
}

SqlNode JdbcEscape() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final DataType type;
    final String text;
    final SqlNode e;
}
{
    <LBRACE_FN> e = Value() <RBRACE> { return JdbcFunctions.translate(e); }
|   (
        <LBRACE_D> { type = DataType.DATE; }
    |   <LBRACE_T> { type = DataType.TIME; }
    |   <LBRACE_TS> { type = DataType.TIMESTAMP; }
    )
    text = Text() { e = Nodes.text(text, getPos()); } <RBRACE> { return new TypeCast(e, type, pos); }
}

/** Adds GROUPS to Calcite's frames, and allows subqueries among the keys. */
SqlWindow WindowSpecification() :
{
    final SqlParserPos pos;
    final List<SqlNode> partition = new ArrayList<SqlNode>();
    SqlIdentifier base = null;
    SqlNodeList order = SqlNodeList.EMPTY;
    int unit = RANGE;
    SqlNode start = null;
    SqlNode end = null;
    SqlLiteral exclusion;
}
{
    <LPAREN> { pos = getPos(); exclusion = SqlWindow.createExcludeNoOthers(pos); }
    [ LOOKAHEAD({ !Lexer.startsWindowClause(getToken(1)) }) base = SimpleIdentifier() ]
    [ <PARTITION> <BY> AddValues(partition) ]
    [ order = OrderBy(true) ]
    [
        ( <ROWS> | <RANGE> | <GROUPS> ) { unit = token.kind; }
        ( <BETWEEN> start = WindowRange() <AND> end = WindowRange() | start = WindowRange() )
        exclusion = WindowExclusion()
    ]
    <RPAREN>
    {
        final SqlNodeList keys = new SqlNodeList(partition, pos);
        return unit == GROUPS
            ? new GroupsWindow(pos, base, keys, order, start, end, exclusion)
            : new SqlWindow(pos, null, base, keys, order, SqlLiteral.createBoolean(unit == ROWS, pos), start, end, null,
                exclusion);
    }
}
