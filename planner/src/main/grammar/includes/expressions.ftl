<#-- Expressions, with PostgreSQL's operators and precedence. Every operator but the logical ones and the comparisons
     becomes a call of the function of that name. -->

SqlNode Expression(ExprContext unused) :
{
    final SqlNode e;
}
{
    e = Operand() { return operations(e, Precedence.NONE); }
}

SqlNode Value() :
{
    final SqlNode e;
}
{
    e = Operand() { return operations(e, Precedence.NONE); }
}

/** An expression whose operators all bind tighter than the floor. */
SqlNode ValueAbove(Precedence floor) :
{
    final SqlNode e;
}
{
    e = Operand() { return operations(e, floor); }
}

void AddValues(List<SqlNode> list) :
{
    SqlNode e;
}
{
    e = Value() { list.add(e); } ( <COMMA> e = Value() { list.add(e); } )*
}

JAVACODE SqlNode operations(SqlNode left, Precedence floor) {
    SqlNode e = left;
    int chained = 0;
    Precedence level;
    while ((level = Precedence.of(getToken(1), getToken(2))).compareTo(floor) > 0) {
        lexer().descend();
        chained++;
        e = Operation(e, level);
    }
    lexer().ascend(chained);
    return e;
}

SqlNode Operation(SqlNode left, Precedence level) :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final List<SqlNode> operands = startList(left);
    final String symbol = getToken(1).image;
    final DataType type;
    final SqlKind comparison;
    SqlNode e;
}
{
    ( LOOKAHEAD(1) <OR> e = ValueAbove(level) { operands.add(e); } )+
    { return new SqlBasicCall(SqlStdOperatorTable.OR, operands, pos); }
|   ( LOOKAHEAD(1) <AND> e = ValueAbove(level) { operands.add(e); } )+
    { return new SqlBasicCall(SqlStdOperatorTable.AND, operands, pos); }
|   <IS> e = IsTest(left, pos) { return e; }
|   <ISNULL> { return Nodes.call(SqlStdOperatorTable.IS_NULL, pos, left); }
|   <NOTNULL> { return Nodes.call(SqlStdOperatorTable.IS_NOT_NULL, pos, left); }
|   comparison = comp()
    (
        ( <ANY> | <SOME> ) e = Candidates()
        { return Nodes.membership(SqlStdOperatorTable.some(comparison), pos, left, (SqlNodeList) e); }
    |   <ALL> e = Candidates()
        { return Nodes.membership(SqlStdOperatorTable.all(comparison), pos, left, (SqlNodeList) e); }
    |   e = ValueAbove(level) { return Nodes.comparison(comparison, pos, left, e); }
    )
|   <NOT> e = Predicate(left, true, pos) { return Nodes.not(e, pos); }
|   e = Predicate(left, false, pos) { return e; }
|   <OVERLAPS> e = ValueAbove(level) { return Nodes.overlaps(pos, left, e); }
|   <TILDE_OPERATOR> e = ValueAbove(level) { return Nodes.match(symbol, pos, left, e); }
|   (
        <CONCAT> | <AMPERSAND> | <VERTICAL_BAR> | <HASH> | <LEFTSHIFT> | <RIGHTSHIFT>
    |   <PLUS> | <MINUS> | <STAR> | <SLASH> | <PERCENT_REMAINDER> | <CARET>
    )
    e = ValueAbove(level) { return FunctionCall.of(symbol, pos, left, e); }
|   <AT> <TIME> <ZONE> e = ValueAbove(level) { return FunctionCall.of("timezone", pos, e, left); }
|   <COLLATE> { Nodes.checkCollation(CompoundIdentifier()); return left; }
|   <DOUBLE_COLON> type = ColumnType() { return new TypeCast(left, type, pos); }
|   <LBRACKET> { refuse("an array subscript"); return left; }
|   <LAMBDA> { refuse("JSON"); return left; }
}

/** What ANY and ALL range over: a query, or the elements of an array that is written out. */
SqlNodeList Candidates() :
{
    final List<SqlNode> elements = new ArrayList<SqlNode>();
    final SqlNodeList list;
}
{
    LOOKAHEAD(2) <LPAREN> <ARRAY> <LBRACKET> AddValues(elements) <RBRACKET>
    [ <DOUBLE_COLON> { refuse("a cast of an array"); } ] <RPAREN>
    { return new SqlNodeList(elements, getPos()); }
|   list = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_ALL)
    {
        if (list.size() != 1 || !list.get(0).isA(SqlKind.QUERY)) {
            refuse("ANY or ALL over anything but a subquery or ARRAY[...]");
        }
        return list;
    }
}

SqlNode IsTest(SqlNode left, SqlParserPos pos) :
{
    boolean negated = false;
    SqlNode e;
}
{
    [ <NOT> { negated = true; } ]
    (
        ( <NULL> | <UNKNOWN> )
        { return Nodes.call(negated ? SqlStdOperatorTable.IS_NOT_NULL : SqlStdOperatorTable.IS_NULL, pos, left); }
    |   <TRUE> { return Nodes.call(negated ? SqlStdOperatorTable.IS_NOT_TRUE : SqlStdOperatorTable.IS_TRUE, pos, left); }
    |   <FALSE>
        { return Nodes.call(negated ? SqlStdOperatorTable.IS_NOT_FALSE : SqlStdOperatorTable.IS_FALSE, pos, left); }
    |   <DISTINCT> <FROM> e = ValueAbove(Precedence.IS)
        {
            e = Nodes.call(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, pos, left, e);
            return negated ? e : Nodes.not(e, pos);
        }
    )
}

/** The predicates that NOT may precede. The caller adds the negation. */
SqlNode Predicate(SqlNode left, boolean negated, SqlParserPos pos) :
{
    final List<SqlNode> operands = startList(left);
    SqlNodeList candidates;
    final String function;
    final boolean all;
    SqlOperator between = SqlStdOperatorTable.BETWEEN;
    SqlNode e;
}
{
    <IN> candidates = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_ALL)
    { return Nodes.membership(SqlStdOperatorTable.IN, pos, left, candidates); }
|   <BETWEEN> [ <ASYMMETRIC> | <SYMMETRIC> { between = SqlStdOperatorTable.SYMMETRIC_BETWEEN; } ]
    e = ValueAbove(Precedence.PREDICATE) { operands.add(e); }
    <AND> e = ValueAbove(Precedence.PREDICATE) { operands.add(e); }
    { return new SqlBasicCall(between, operands, pos); }
|   ( <LIKE> { function = "like"; } | <ILIKE> { function = "ilike"; } | <SIMILAR> <TO> { function = "similar_to"; } )
    [
        ( <ANY> | <SOME> | <ALL> ) { all = token.kind == ALL; } candidates = Candidates()
        { return Nodes.matchEach(function, all, negated, pos, left, candidates); }
    ]
    e = ValueAbove(Precedence.PREDICATE) { operands.add(e); }
    [
        LOOKAHEAD(1) <ESCAPE> e = ValueAbove(Precedence.PREDICATE) { operands.add(e); }
    |   LOOKAHEAD(2) <LBRACE> <ESCAPE> e = Value() <RBRACE> { operands.add(e); }
    ]
    { return FunctionCall.of(function, pos, operands); }
}

SqlNode Operand() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    SqlNode e;
    lexer().descend();
}
{
    (
        <NOT> e = ValueAbove(Precedence.NOT) { e = Nodes.not(e, pos); }
    |   <MINUS> e = ValueAbove(Precedence.SIGN) { e = Nodes.negate(e, pos); }
    |   <PLUS> e = ValueAbove(Precedence.SIGN) { e = Nodes.plus(e, pos); }
    |   <TILDE_OPERATOR> e = ValueAbove(Precedence.OTHER) { e = FunctionCall.of("bitnot", pos, e); }
    |   ( <UNSIGNED_INTEGER_LITERAL> | <DECIMAL_NUMERIC_LITERAL> | <APPROX_NUMERIC_LITERAL> )
        { e = Nodes.number(token.image, pos); }
    |   e = StringLiteral() { e = Nodes.joined(e); }
    |   ( <TRUE> | <FALSE> ) { e = SqlLiteral.createBoolean(token.kind == TRUE, pos); }
    |   <NULL> { e = SqlLiteral.createNull(pos); }
    |   e = DynamicParam()
    |   e = Default()
    |   e = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_ALL) { e = Nodes.parenthesized((SqlNodeList) e, pos); }
    |   e = CaseExpression()
    |   e = JdbcEscape()
    |   e = ReservedFunction()
    |   <ARRAY> { refuse("ARRAY"); e = null; }
    |   LOOKAHEAD({ getToken(2).kind == LPAREN && Lexer.startsSpecialForm(getToken(1)) }) e = SpecialForm()
    |   LOOKAHEAD({ Intervals.startsAt(getToken(1), getToken(2)) }) e = IntervalValue()
    |   LOOKAHEAD({ TypeNames.startsLiteral(getToken(1), getToken(2), getToken(3)) }) e = TypedLiteral()
    |   e = CompoundIdentifier() [ LOOKAHEAD(1) e = Call(Nodes.functionName((SqlIdentifier) e), pos) ]
    )
    {
        lexer().ascend(1);
        return e;
    }
}

SqlNode TypedLiteral() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final DataType type;
    final String text;
}
{
    type = ColumnType() text = Text() { return new TypeCast(Nodes.text(text, getPos()), type, pos); }
}

/** INTERVAL '1 day', INTERVAL '1' DAY, INTERVAL '1:30' HOUR TO MINUTE, or INTERVAL 1 DAY. */
SqlNode IntervalValue() :
{
    final SqlParserPos pos;
    final SqlNode amount;
    String from = null;
    String to = null;
}
{
    <IDENTIFIER> { pos = getPos(); }
    amount = Operand()
    [
        LOOKAHEAD({ Intervals.isUnit(getToken(1)) }) from = IntervalUnit()
        [ LOOKAHEAD(1) <TO> to = IntervalUnit() ]
    ]
    { return Intervals.of(amount, from, to, pos); }
}

String IntervalUnit() :
{
    final Token unit;
}
{
    unit = <IDENTIFIER> [ LOOKAHEAD(1) <LPAREN> UnsignedIntLiteral() [ <COMMA> UnsignedIntLiteral() ] <RPAREN> ]
    { return unit.image; }
}

/** Unlike Calcite's, it keeps the operand of a simple CASE, and does not copy it into every branch. */
SqlNode CaseExpression() :
{
    final SqlParserPos pos;
    final List<SqlNode> conditions = new ArrayList<SqlNode>();
    final List<SqlNode> results = new ArrayList<SqlNode>();
    SqlNode operand = null;
    SqlNode otherwise = null;
    SqlNode e;
}
{
    <CASE> { pos = getPos(); }
    [ operand = Value() ]
    ( <WHEN> e = Value() { conditions.add(e); } <THEN> e = Value() { results.add(e); } )+
    [ <ELSE> otherwise = Value() ]
    <END>
    { return new SqlCase(pos, operand, new SqlNodeList(conditions, pos), new SqlNodeList(results, pos), otherwise); }
}

DataType ColumnType() :
{
    final SqlParserPos pos = Lexer.position(getToken(1));
    final List<Integer> sizes = new ArrayList<Integer>();
    String name;
    int size;
}
{
    name = Identifier()
    [ LOOKAHEAD(1) ( <PRECISION> | <VARYING> ) { name += " " + token.image; } ]
    [
        LOOKAHEAD(1) <LPAREN> size = IntLiteral() { sizes.add(size); }
        [ <COMMA> size = IntLiteral() { sizes.add(size); } ] <RPAREN>
    ]
    [
        LOOKAHEAD({ getToken(1).kind == WITH && (getToken(2).kind == TIME || getToken(2).kind == LOCAL) })
        <WITH> [ <LOCAL> ] <TIME> <ZONE> { name += " with time zone"; }
    |   LOOKAHEAD(2) <WITHOUT> <TIME> <ZONE> { name += " without time zone"; }
    ]
    [ LOOKAHEAD(1) ( <LBRACKET> | <ARRAY> ) { refuse("ARRAY"); } ]
    { return TypeNames.resolve(name, sizes, pos); }
}
