import { pagerVariables, runPager } from "./RunProtocol.ts";

/** zsh's side of `RunProtocol.ts`. */
export const zshRunScript: string = `\
typeset -g __phux_file=\${ZDOTDIR:h}/$PHUX_SHELL_TOKEN.run __phux_run= __phux_command=
typeset -ga __phux_parse_options __phux_prompt_options
typeset -gA __phux_saved

# Parses $1 without running it.
__phux_parse() { eval "return 0; { $1"$'\\n}'; }

__phux_read() {
  emulate -L zsh
  local text refusal
  if [[ $CONTEXT != start || -n $BUFFER ]]; then refusal=draft
  else
    { text=$(<$__phux_file) } 2>/dev/null
    [[ $text == *$'\\0' ]] && text=\${text%%$'\\0'*}
    [[ -n $text ]] || refusal=unreadable
  fi
  if [[ -n $refusal ]]; then
    print -n "\\e]7770;\${__phux_aid#aid=};$refusal\\a" >/dev/tty
    return 1
  fi
  __phux_run=\${text%%$'\\n'*} __phux_command=\${text#*$'\\n'}

  local name
  __phux_saved=()
  for name in ${pagerVariables.join(" ")} PROMPT_EOL_MARK; do
    (( \${+parameters[$name]} )) && __phux_saved[$name]=\${(P)name} __phux_saved[type:$name]=\${(Pt)name}
  done
  export ${pagerVariables.map((name) => `${name}='${runPager}'`).join(" ")}
}

# Uses the user's options, which decide how the command parses.
__phux_load() {
  __phux_read || return 0
  # An incomplete command would wait for more lines. Under eval it fails instead.
  if __phux_parse "$__phux_command" 2>/dev/null; then BUFFER=$__phux_command
  else BUFFER="eval -- \${(q+)__phux_command} && :"
  fi
  CURSOR=\${#BUFFER} __phux_command=

  # The command is source text: no history expansion or spelling correction, but comments.
  local option
  __phux_parse_options=() __phux_prompt_options=()
  for option in banghist correct correctall nointeractivecomments; do
    [[ -o $option ]] && __phux_parse_options+=($option) && unsetopt $option
  done
  # zsh prints this mark before any precmd hook, so their output is not the command's.
  [[ -o promptsp && -o promptcr ]] || PROMPT_EOL_MARK=
  for option in nopromptsp nopromptcr; do
    [[ -o $option ]] && __phux_prompt_options+=($option) && unsetopt $option
  done
  PROMPT_EOL_MARK=$'%{\\e]7770;'$__phux_run$';%?\\a%}'\${PROMPT_EOL_MARK-%B%S%#%s%b}
  zle .accept-line
}

__phux_restore_options() {
  local option
  for option; do setopt $option; done
}

__phux_report() {
  emulate -L zsh
  # The server ignores this mark unless the command replaced PROMPT_EOL_MARK.
  print -n "\\e]7770;$__phux_run;$1\\a" >/dev/tty
  local name
  for name in ${pagerVariables.join(" ")} PROMPT_EOL_MARK; do
    [[ \${(P)name} == ('${runPager}'|*"7770;$__phux_run"*) ]] || continue
    unset $name
    (( \${+__phux_saved[$name]} )) && typeset -g $name=$__phux_saved[$name]
    [[ $__phux_saved[type:$name] == *export* ]] && export $name
  done
  __phux_run=
}
`;
