<#-- ALTER TABLE. -->

Statement Alter() :
{
    final List<Alteration> alterations = new ArrayList<Alteration>();
    final boolean ifExists;
    final QualifiedName name;
    Alteration alteration;
}
{
    <ALTER>
    (
        <TABLE> ifExists = IfExists() [ <ONLY> ] name = RelationName()
        alteration = TableAlteration() { alterations.add(alteration); }
        ( <COMMA> alteration = TableAlteration() { alterations.add(alteration); } )*
        { return new Statement.AlterTable(name, ifExists, ImmutableList.copyOf(alterations)); }
    |   { return otherObject("ALTER"); }
    )
}

Alteration TableAlteration() :
{
    final List<TableElement> elements = new ArrayList<TableElement>();
    final TableElement constraint;
    final Alteration alteration;
    final boolean optional;
    final String name;
}
{
    <ADD>
    (
        constraint = TableConstraint() { return new Alteration.AddConstraint(constraint); }
    |   [ <COLUMN> ] optional = IfNotExists() AddColumn(elements)
        { return new Alteration.AddColumn(optional, ImmutableList.copyOf(elements)); }
    )
|   <DROP>
    (
        <CONSTRAINT> optional = IfExists() name = Identifier()
        { return new Alteration.DropConstraint(name, optional, Cascade()); }
    |   [ <COLUMN> ] optional = IfExists() name = Identifier()
        { return new Alteration.DropColumn(name, optional, Cascade()); }
    )
|   <RENAME>
    (
        <TO> { return new Alteration.RenameTable(Identifier()); }
    |   <CONSTRAINT> { refuse("RENAME CONSTRAINT"); return null; }
    |   [ <COLUMN> ] name = Identifier() <TO> { return new Alteration.RenameColumn(name, Identifier()); }
    )
|   <ALTER> [ <COLUMN> ] name = Identifier() alteration = ColumnAlteration(name) { return alteration; }
|   <SET> { refuse("ALTER TABLE SET"); return null; }
}

Alteration ColumnAlteration(String column) :
{
    final Token first;
    final Alteration alteration;
}
{
    <SET>
    (
        <DEFAULT_> { first = getToken(1); } Value() { return new Alteration.SetDefault(column, textFrom(first)); }
    |   <NOT> <NULL> { return new Alteration.SetNullable(column, false); }
    |   <DATA> alteration = NewType(column) { return alteration; }
    |   <GENERATED> { refuse("changing an identity column"); return null; }
    )
|   <DROP>
    (
        <DEFAULT_> { return new Alteration.SetDefault(column, null); }
    |   <NOT> <NULL> { return new Alteration.SetNullable(column, true); }
    |   { expectWord("identity"); refuse("changing an identity column"); return null; }
    )
|   ( <ADD> | <RESTART> ) { refuse("changing an identity column"); return null; }
|   alteration = NewType(column) { return alteration; }
}

Alteration NewType(String column) :
{
    final DataType type;
    final Token first;
    String using = null;
}
{
    <TYPE> type = ColumnType() [ <USING> { first = getToken(1); } Value() { using = textFrom(first); } ]
    { return new Alteration.SetType(column, type, using); }
}
