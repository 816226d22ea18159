<#-- Helpers over the token stream. -->

JAVACODE Lexer lexer() {
    return Lexer.of(this);
}

/** The statement's text, from a token to the last one read. */
JAVACODE String textFrom(Token first) {
    return lexer().text(first, token);
}

/** Refuses valid SQL at the last token read. */
JAVACODE void refuse(String feature) {
    throw Problems.unsupported(feature, getPos());
}

/** Reads a name where even a reserved word will do. */
JAVACODE String AnyWord() {
    return Lexer.isWord(getToken(1)) ? getNextToken().image : Identifier();
}

JAVACODE void expectWord(String word) {
    if (!getToken(1).image.equalsIgnoreCase(word)) {
        throw new ParseException();
    }
    getNextToken();
}

/** A string literal's value, in any of its spellings. */
String Text() :
{
    final SqlNode literal;
}
{
    literal = StringLiteral() { return Nodes.textOf(literal); }
}
