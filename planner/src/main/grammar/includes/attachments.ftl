<#-- Attached databases. -->

/** No syntax error quotes a token of it, which may be part of a password. */
JAVACODE Statement Attach() {
    try {
        final Statement statement = AttachParts();
        if (getToken(1).kind != EOF && getToken(1).kind != SEMICOLON) {
            throw new ParseException();
        }
        return statement;
    } catch (ParseException e) {
        throw AttachOptions.malformed(getToken(1));
    }
}

Statement AttachParts() :
{
    final Map<String, String> given = new LinkedHashMap<String, String>();
    final boolean ifNotExists;
    final String url;
    final String name;
}
{
    <IDENTIFIER> [ LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("database") }) <IDENTIFIER> ]
    ifNotExists = IfNotExists() url = Text() <AS> name = Identifier() [ AddOptions(given) ]
    { return new Statement.Attach(AttachOptions.define(name, url, given, getPos()), ifNotExists); }
}

Statement Detach() :
{
    final boolean ifExists;
    final String name;
}
{
    <IDENTIFIER>
    [
        LOOKAHEAD({ getToken(1).image.equalsIgnoreCase("database") && getToken(2).kind != EOF && getToken(2).kind != SEMICOLON })
        <IDENTIFIER>
    ]
    ifExists = IfExists() name = Identifier() { return new Statement.Detach(name, ifExists, Cascade()); }
}
