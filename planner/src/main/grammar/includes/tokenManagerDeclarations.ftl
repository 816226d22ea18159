/** Whether a keyword of Calcite's is a keyword of ours too. */
static boolean isKeyword(int kind) {
    switch (kind) {
<#list parser.reservedKeywords + parser.nonReservedKeywords as keyword>
    case ${keyword}:
</#list>
        return true;
    default:
        return false;
    }
}
