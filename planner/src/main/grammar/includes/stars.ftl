<#-- CREATE STAR SCHEMA. "star" is no keyword. -->

JAVACODE boolean atStarSchema() {
    return getToken(1).image.equalsIgnoreCase("star") && getToken(2).kind == SCHEMA;
}

Statement CreateStar(boolean orReplace) :
{
    final List<StarJoin> joins = new ArrayList<StarJoin>();
    final boolean ifNotExists;
    final QualifiedName name;
    final StarJoin.Role fact;
}
{
    <IDENTIFIER> <SCHEMA> ifNotExists = IfNotExists() name = RelationName() <ON> fact = StarRole()
    <LPAREN> AddStarJoin(name, joins) ( <COMMA> AddStarJoin(name, joins) )* <RPAREN>
    { return new Statement.CreateStar(name, orReplace, ifNotExists, fact, ImmutableList.copyOf(joins)); }
}

StarJoin.Role StarRole() :
{
    final QualifiedName table;
    String name;
}
{
    table = RelationName() { name = table.name(); }
    [ <AS> name = Identifier() | name = Identifier() ]
    { return new StarJoin.Role(name, table); }
}

void AddStarJoin(QualifiedName star, List<StarJoin> joins) :
{
    final StarJoin.Role role;
    final SqlNode condition;
    boolean outer = false;
}
{
    [
        <INNER>
    |   <LEFT> [ <OUTER> ] { outer = true; }
    |   ( <RIGHT> | <FULL> | <CROSS> | <NATURAL> )
        { refuse(token.image.toUpperCase(Locale.ROOT) + " JOIN in a star schema"); }
    ]
    <JOIN> role = StarRole() [ <USING> { refuse("USING, in place of ON, in a star schema"); } ] <ON> condition = Value()
    { joins.add(new StarJoin(role, outer, StarConditions.equalities(star, role.name(), condition))); }
}
