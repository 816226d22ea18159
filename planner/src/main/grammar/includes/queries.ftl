<#-- The clauses of a query, where PostgreSQL's differ from Calcite's. -->

/** The keywords of the result are DISTINCT, if present, and then the expressions of DISTINCT ON. */
SqlSelect SqlSelect() :
{
    final SqlParserPos pos;
    final List<SqlNode> keywords = new ArrayList<SqlNode>();
    final List<SqlNode> items = new ArrayList<SqlNode>();
    SqlNode from = null;
    SqlNode where = null;
    SqlNodeList groupBy = null;
    SqlNode having = null;
    SqlNodeList windows = null;
    SqlNode qualify = null;
}
{
    <SELECT> { pos = getPos(); lexer().descend(); }
    [
        <ALL>
    |   <DISTINCT> { keywords.add(SqlSelectKeyword.DISTINCT.symbol(getPos())); }
        [ <ON> <LPAREN> AddValues(keywords) <RPAREN> ]
    ]
    ( LOOKAHEAD(<FROM>) {} | AddSelectItem(items) ( LOOKAHEAD(1) <COMMA> AddSelectItem(items) )* )
    [ LOOKAHEAD(1) <INTO> { refuse("SELECT INTO"); } ]
    [ LOOKAHEAD(1) <FROM> from = FromClause() ]
    [ LOOKAHEAD(1) where = Where() ]
    [ LOOKAHEAD(1) groupBy = GroupBy() ]
    [ LOOKAHEAD(1) having = Having() ]
    [ LOOKAHEAD(1) windows = Window() ]
    [ LOOKAHEAD(1) qualify = Qualify() ]
    {
        lexer().ascend(1);
        return new SqlSelect(pos, new SqlNodeList(keywords, pos), new SqlNodeList(items, pos), from, where, groupBy,
            having, windows, qualify, null, null, null, null);
    }
}

void AddSelectItem(List<SqlNode> items) :
{
    final SqlNode e;
    String alias = null;
}
{
    <STAR> { items.add(SqlIdentifier.star(getPos())); }
|   e = Value() [ <AS> alias = AnyWord() | LOOKAHEAD(1) alias = Identifier() ]
    { items.add(alias == null ? e : Nodes.alias(e, new SqlIdentifier(alias, getPos()), SqlNodeList.EMPTY)); }
}

void AddGroupingElement(List<SqlNode> elements) :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final SqlOperator operator;
    List<SqlNode> members = new ArrayList<SqlNode>();
    final SqlNode e;
}
{
    LOOKAHEAD(2) <GROUPING> <SETS> <LPAREN> { lexer().descend(); } members = GroupingElementList() <RPAREN>
    {
        lexer().ascend(1);
        elements.add(new SqlBasicCall(SqlStdOperatorTable.GROUPING_SETS, members, pos));
    }
|   LOOKAHEAD(2)
    ( <ROLLUP> { operator = SqlStdOperatorTable.ROLLUP; } | <CUBE> { operator = SqlStdOperatorTable.CUBE; } )
    <LPAREN> AddValues(members) <RPAREN> { elements.add(new SqlBasicCall(operator, members, pos)); }
|   LOOKAHEAD(2) <LPAREN> <RPAREN> { elements.add(new SqlBasicCall(SqlStdOperatorTable.ROW, members, pos)); }
|   e = Value() { elements.add(e); }
}

JAVACODE SqlNode TableFunction(String name, SqlParserPos pos) {
    return Nodes.readsFiles(name) ? FileCall(name, pos) : Call(name, pos);
}

/** A comma binds more loosely than JOIN. */
SqlNode FromClause() :
{
    SqlNode e;
    SqlNode right;
}
{
    e = JoinedTables()
    ( LOOKAHEAD(1) <COMMA> right = JoinedTables() { e = Nodes.product(e, right); } )*
    { return e; }
}

SqlNode JoinedTables() :
{
    SqlNode e;
}
{
    e = TablePrimary() ( LOOKAHEAD(1) e = Join(e) )* { return e; }
}

SqlNode Join(SqlNode left) :
{
    final SqlLiteral type;
    SqlNode right;
    SqlNode condition;
    lexer().descend();
}
{
    (
        <CROSS> <JOIN> right = TablePrimary() { right = Nodes.product(left, right); }
    |   <NATURAL> type = JoinType() right = TablePrimary()
        { right = Nodes.join(left, true, type, right, JoinConditionType.NONE, null); }
    |   LOOKAHEAD(1) type = JoinType() right = JoinedTables()
        (
            <ON> condition = Value() { right = Nodes.join(left, false, type, right, JoinConditionType.ON, condition); }
        |   <USING> condition = ParenthesizedSimpleIdentifierList()
            { right = Nodes.join(left, false, type, right, JoinConditionType.USING, condition); }
        )
    )
    {
        lexer().ascend(1);
        return right;
    }
}

SqlNode TablePrimary() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final SqlIdentifier alias;
    SqlNodeList columns = SqlNodeList.EMPTY;
    boolean lateral = false;
    SqlNode e;
    lexer().descend();
}
{
    [ <LATERAL> { lateral = true; } ]
    (
        LOOKAHEAD({ Lexer.of(this).opensQuery(getToken(1)) })
        <LPAREN> e = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) <RPAREN>
        { e = lateral ? Nodes.call(SqlStdOperatorTable.LATERAL, pos, e) : e; }
    |   <LPAREN> e = JoinedTables() <RPAREN>
    |   <LBRACE> { expectWord("oj"); } e = JoinedTables() <RBRACE>
    |   <TABLE> <LPAREN> e = CompoundIdentifier() e = TableFunction(Nodes.functionName((SqlIdentifier) e), pos) <RPAREN>
    |   [ <ONLY> ] e = CompoundIdentifier()
        [
            LOOKAHEAD({ getToken(1).kind == LPAREN }) e = TableFunction(Nodes.functionName((SqlIdentifier) e), pos)
            [ LOOKAHEAD({ getToken(1).kind == WITH && getToken(2).image.equalsIgnoreCase("ordinality") })
              <WITH> { refuse("WITH ORDINALITY"); } ]
        ]
    )
    [
        LOOKAHEAD(1) [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
        { e = Nodes.alias(e, alias, columns); }
    ]
    [ <TABLESAMPLE> { refuse("TABLESAMPLE"); } ]
    {
        lexer().ascend(1);
        return e;
    }
}

SqlNode TableConstructor() :
{
    final SqlParserPos pos;
    final List<SqlNode> rows = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    <VALUES> { pos = getPos(); }
    e = Value() { rows.add(e); } ( LOOKAHEAD(1) <COMMA> e = Value() { rows.add(e); } )*
    { return new SqlBasicCall(SqlStdOperatorTable.VALUES, rows, pos); }
}

void AddWithItem(List<SqlWithItem> items, SqlLiteral recursive) :
{
    final SqlIdentifier name;
    final SqlNode query;
    SqlNodeList columns = null;
}
{
    name = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
    <AS> [ [ <NOT> ] <MATERIALIZED> ] <LPAREN> { lexer().descend(); }
    (
        LOOKAHEAD(1) ( <INSERT> | <UPDATE> | <DELETE> ) { refuse("a change of data inside WITH"); query = null; }
    |   query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
    )
    <RPAREN>
    {
        lexer().ascend(1);
        items.add(new SqlWithItem(name.getParserPosition(), name, columns, query, recursive));
    }
}

SqlNode OrderByLimitOpt(SqlNode query) :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    SqlNodeList order = SqlNodeList.EMPTY;
    SqlNode offset = null;
    SqlNode limit = null;
}
{
    [ order = OrderBy(query.isA(SqlKind.QUERY)) ]
    [
        limit = Limit() [ offset = Offset() ]
    |   offset = Offset() [ limit = Limit() ]
    |   <LBRACE> limit = Limit() [ offset = Offset() ] <RBRACE>
    ]
    [ <FOR> { refuse("locking rows with FOR " + getToken(1).image.toUpperCase(Locale.ROOT)); } ]
    { return order.isEmpty() && offset == null && limit == null ? query : new SqlOrderBy(pos, query, order, offset, limit); }
}

SqlNode Offset() :
{
    final SqlNode e;
}
{
    <OFFSET> e = Value() [ <ROW> | <ROWS> ] { return e; }
}

SqlNode Limit() :
{
    SqlNode e;
}
{
    <LIMIT> ( <ALL> { e = SqlLiteral.createNull(getPos()); } | e = Value() ) { return e; }
|   <FETCH> ( <FIRST> | <NEXT> ) { e = SqlLiteral.createExactNumeric("1", getPos()); }
    [ LOOKAHEAD({ getToken(1).kind != ROW && getToken(1).kind != ROWS }) e = Value() ]
    ( <ROW> | <ROWS> ) ( <ONLY> | <WITH> <TIES> { refuse("FETCH WITH TIES"); } )
    { return e; }
}
