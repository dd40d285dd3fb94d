// Each script passes the typed words to `phux completions`, and falls back to file names.

// Bash splits words at `:` and `=`, so the script splits the line itself, and strips from each
// candidate the prefix that bash does not replace.
const bash = `_phux() {
  local words line kept typed=\${COMP_LINE:0:COMP_POINT}
  read -a words <<< "$typed"
  [[ $typed == *[^\\\\]' ' ]] && words+=('')
  line=\${words[\${#words[@]}-1]}
  [[ $line == *"$2" ]] && kept=\${line%"$2"}
  COMPREPLY=()
  while IFS=$'\\t' read -r line _; do
    printf -v line %q "\${line#"$kept"}"
    COMPREPLY+=("$line")
  done < <(command phux completions bash -- "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _phux phux`;

const zsh = `#compdef phux
_phux() {
  local -a typed found
  typed=("\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}")
  found=(\${(f)"$(command phux completions zsh -- "\${typed[@]}" 2>/dev/null)"})
  (( $#found )) || { _files; return }
  found=("\${(@)found//(#m)[\\\\:]/\\\\$MATCH}")
  found=("\${(@)found/$'\\t'/:}")
  _describe phux found
}
if [[ $funcstack[1] == _phux ]]; then _phux "$@"; else compdef _phux phux; fi`;

const fish = `function __phux_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct | string unescape)
    command phux completions fish -- $words[2..] "$current" 2>/dev/null | string match -e ''
    or __fish_complete_path "$current"
end
complete -c phux -f -a '(__phux_complete)'`;

export const completionScripts = { bash, zsh, fish };
