# shellcheck shell=bash
# Bash completion. The program itself says what fits; src/cli/completion.h describes its answer.

_teasel() {
    local words answer kind kept rest
    # COMP_WORDS is split at = too. Without -r, read also removes backslashes.
    # shellcheck disable=SC2162
    read -a words <<<"${COMP_LINE:0:COMP_POINT}."
    words[-1]=${words[-1]%.}
    words=("${words[@]#[\'\"]}")
    mapfile -t answer < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
    kind=${answer[0]-} kept=${answer[1]-}
    rest=${words[-1]#"$kept"}
    case $kind in
    files | folders)
        compopt -o filenames
        [[ $kind == files ]] && kind=-f || kind=-d
        mapfile -t COMPREPLY < <(compgen "$kind" -- "$rest")
        ;;
    words)
        # Bash replaces only $2, which starts after the last =.
        kept=${2%"$rest"}
        COMPREPLY=("${answer[@]:2}")
        COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
        COMPREPLY=("${COMPREPLY[@]/#/"$kept"}")
        ;;
    esac
}

complete -F _teasel teasel
