<#-- The statements that change rows. -->

Statement Write(Token first, SqlNodeList with, boolean liftLiterals) :
{
    final List<WriteClauses.Action> actions = new ArrayList<WriteClauses.Action>();
    final List<SqlNode> returning = new ArrayList<SqlNode>();
    final List<WriteClauses.Assignment> assignments;
    final String verb = getToken(1).image.toUpperCase(Locale.ROOT);
    final SqlNode target;
    final SqlNode rows;
    final boolean overriding;
    List<String> columns = ImmutableList.of();
    WriteClauses.Conflict conflict = null;
    SqlNode from = null;
    SqlNode where = null;
}
{
    (
        <INSERT> <INTO> target = Target()
        [ LOOKAHEAD({ getToken(1).kind == LPAREN && !Lexer.of(this).opensQuery(getToken(1)) }) columns = ColumnNames() ]
        overriding = Overriding()
        (
            <DEFAULT_> <VALUES>
            { rows = Nodes.call(SqlStdOperatorTable.VALUES, getPos(), Nodes.call(SqlStdOperatorTable.ROW, getPos())); }
        |   { rows = WholeQuery(); }
        )
        [ conflict = OnConflict() ]
        { actions.add(Writes.action(RowAction.INSERT, Writes.NO_ASSIGNMENTS, overriding)); }
    |   <UPDATE> target = Target() assignments = Assignments() [ <FROM> from = FromClause() ] [ where = Where() ]
        {
            rows = Writes.rows(target, from, where);
            actions.add(Writes.action(RowAction.UPDATE, assignments, false));
        }
    |   <DELETE> <FROM> target = Target() [ <USING> from = FromClause() ] [ where = Where() ]
        {
            rows = Writes.rows(target, from, where);
            actions.add(Writes.action(RowAction.DELETE, Writes.NO_ASSIGNMENTS, false));
        }
    |   <MERGE> <INTO> target = Target() <USING> from = JoinedTables() <ON> where = Value() ( AddMergeAction(actions) )+
        { rows = Writes.mergeRows(target, from, where, actions); }
    )
    [ <RETURNING> AddSelectItem(returning) ( <COMMA> AddSelectItem(returning) )* ]
    {
        final WriteClauses clauses = new WriteClauses(target, from != null, actions, conflict, returning);
        final QueryTree tree = lexer().tree(addWith(with, rows), clauses, first, token, nDynamicParams, liftLiterals);
        final QualifiedName table = Writes.nameOf(target);
        return verb.equals("INSERT")
            ? (Statement) new Statement.Insert(table, columns, tree, !returning.isEmpty())
            : new Statement.Change(Statement.ChangeKind.valueOf(verb), table, tree, !returning.isEmpty());
    }
}

SqlNode Target() :
{
    final SqlIdentifier name;
    SqlIdentifier alias = null;
}
{
    [ <ONLY> ] name = CompoundIdentifier()
    [
        <AS> alias = SimpleIdentifier()
    |   LOOKAHEAD(SimpleIdentifier(), { getToken(1).kind != SET && getToken(1).kind != OVERRIDING })
        alias = SimpleIdentifier()
    ]
    { return Writes.target(name, alias); }
}

boolean Overriding() :
{
}
{
    <OVERRIDING>
    {
        if (getToken(1).image.equalsIgnoreCase("user")) {
            refuse("OVERRIDING USER VALUE");
        }
        expectWord("system");
        expectWord("value");
        return true;
    }
|   { return false; }
}

List<WriteClauses.Assignment> Assignments() :
{
    final List<WriteClauses.Assignment> assignments = new ArrayList<WriteClauses.Assignment>();
}
{
    <SET> AddAssignment(assignments) ( <COMMA> AddAssignment(assignments) )* { return assignments; }
}

void AddAssignment(List<WriteClauses.Assignment> assignments) :
{
    final SqlNodeList columns;
    final SqlIdentifier column;
    final SqlNode value;
}
{
    columns = ParenthesizedSimpleIdentifierList() <EQ> value = Value()
    { assignments.addAll(Writes.assignments(columns, value)); }
|   column = SimpleIdentifier() <EQ> value = Value() { assignments.add(new WriteClauses.Assignment(column, value)); }
}

WriteClauses.Conflict OnConflict() :
{
    final SqlParserPos pos;
    List<WriteClauses.Assignment> assignments = Writes.NO_ASSIGNMENTS;
    SqlNodeList columns = SqlNodeList.EMPTY;
    SqlIdentifier constraint = null;
    SqlNode where = null;
    RowAction kind = null;
}
{
    <ON> { pos = getPos(); expectWord("conflict"); }
    [
        columns = ParenthesizedSimpleIdentifierList() [ <WHERE> { refuse("a partial index"); } ]
    |   <ON> <CONSTRAINT> constraint = SimpleIdentifier()
    ]
    { expectWord("do"); }
    ( <UPDATE> { kind = RowAction.UPDATE; } assignments = Assignments() [ where = Where() ] | { expectWord("nothing"); } )
    { return new WriteClauses.Conflict(columns, constraint, new WriteClauses.Action(true, where, kind, assignments, false), pos); }
}

void AddMergeAction(List<WriteClauses.Action> actions) :
{
    List<WriteClauses.Assignment> assignments = Writes.NO_ASSIGNMENTS;
    SqlNodeList columns = SqlNodeList.EMPTY;
    SqlNode condition = null;
    RowAction kind = null;
    boolean matched = true;
    boolean overriding = false;
    final SqlNode row;
}
{
    <WHEN> [ <NOT> { matched = false; } ] { expectWord("matched"); }
    [ <BY> { refuse("WHEN NOT MATCHED BY"); } ]
    [ <AND> condition = Value() ] <THEN>
    (
        LOOKAHEAD(1, <UPDATE>, { matched }) <UPDATE> { kind = RowAction.UPDATE; } assignments = Assignments()
    |   LOOKAHEAD(1, <DELETE>, { matched }) <DELETE> { kind = RowAction.DELETE; }
    |   LOOKAHEAD(1, <INSERT>, { !matched }) <INSERT> { kind = RowAction.INSERT; }
        [ columns = ParenthesizedSimpleIdentifierList() ] overriding = Overriding()
        ( <DEFAULT_> <VALUES> | <VALUES> row = Operand() { assignments = Writes.assignments(columns, row); } )
    |   { expectWord("do"); expectWord("nothing"); }
    )
    { actions.add(new WriteClauses.Action(matched, condition, kind, assignments, overriding)); }
}

Statement Truncate() :
{
    final List<QualifiedName> names = new ArrayList<QualifiedName>();
    QualifiedName name;
    boolean restart = false;
    boolean cascade = false;
}
{
    <TRUNCATE> [ <TABLE> ] [ <ONLY> ]
    name = RelationName() { names.add(name); } ( <COMMA> name = RelationName() { names.add(name); } )*
    [ ( <RESTART> { restart = true; } | <CONTINUE> ) { expectWord("identity"); } ]
    cascade = Cascade()
    { return new Statement.Truncate(ImmutableList.copyOf(names), restart, cascade); }
}
