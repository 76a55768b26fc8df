#compdef teasel
# Zsh completion. The program itself says what fits; src/cli/completion.h describes its answer.

local -a answer candidates
local program=${(Q)words[1]}
answer=("${(@f)$(${program/#\~/$HOME} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
compset -p ${#answer[2]}
case $answer[1] in
files) _files ;;
folders) _files -/ ;;
words)
    candidates=("${(@)answer[3,-1]/$'\t'/:}")
    _describe teasel candidates
    ;;
esac
