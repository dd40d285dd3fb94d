import { pagerVariables, runPager } from "./RunProtocol.ts";

const pagerNames = pagerVariables.join(" ");
/** Expands to a text that changes if the command changes a variable that `__phux_load` set. */
const overriddenValues = ["PROMPT_COMMAND", "HISTIGNORE", ...pagerVariables]
  .map((name) => `$${name}`)
  .join("/");

/**
 * bash's side of `RunProtocol.ts`. Marks go to descriptor 0, which survives `exec >log`. bash copies
 * a function's body on each call, so the rare cases have functions of their own.
 */
export const bashRunScript: string = `\
__phux_file=\${BASH_SOURCE[0]%/*}/$PHUX_SHELL_TOKEN.run __phux_run=
__phux_first='{ __phux_end "$_"&&: __phux_ "$_";} 2>/dev/null'$'\\n'

# Parses $1 without running it.
__phux_parse() { builtin eval "return 0; { $1"$'\\n}'; }

__phux_load() {
  local command= -
  set +aeux
  [[ $READLINE_LINE ]] && { __phux_refuse draft; return 0; }
  [[ $__phux_run ]] && __phux_restore
  { IFS= builtin read -r __phux_run; IFS= builtin read -r -d '' command; } <"$__phux_file"
  [[ $__phux_run ]] || { __phux_refuse unreadable; return 0; }
  [[ $__phux_is_refused ]] && __phux_bind_accept accept-line
  READLINE_LINE=$command READLINE_POINT=999999
  __phux_prepare

  __phux_old=("$PROMPT_COMMAND" "$HISTIGNORE" "$__phux_c" ${pagerVariables.map((name) => `"\${${name}@A}"`).join(" ")})
  PROMPT_COMMAND=$__phux_first$PROMPT_COMMAND HISTIGNORE='***:'$HISTIGNORE
  __phux_c+=$'\\e]7770;'$__phux_run$'\\a'
  builtin export ${pagerVariables.map((name) => `${name}='${runPager}'`).join(" ")}
  __phux_loaded=${overriddenValues}
  [[ ! $__phux_is_hidden ]] || builtin printf '\\e]7770;%s\\a' "$__phux_run" >&0
}

__phux_prepare() {
  # An incomplete command would wait for more lines. Under eval it fails instead.
  __phux_parse "$command" || READLINE_LINE="eval -- \${command@Q} && :"
  [[ $command == *[\\!^]* ]] && __phux_histchars=\${histchars@A}';' histchars=
}

__phux_bind_accept() {
  local keymap
  for keymap in emacs vi-insert vi-command; do builtin bind -m $keymap '"\\e[7771~": '$1; done
  __phux_is_refused=$2
}

__phux_refuse() {
  __phux_bind_accept redraw-current-line 1
  builtin printf '\\e]7770;%s;%s\\a' "\${__phux_aid#aid=}" $1 >&0
}

# Runs before the user's prompt hooks, so that their output is not the command's.
__phux_end() {
  local status=$? -
  set +aeux
  [[ $__phux_run ]] || return $status
  builtin printf '\\e]7770;%s;%s\\a' "$__phux_run" $status >&0
  # Usually the command changed none of the variables, and the user had set no pager.
  if [[ "${overriddenValues}$__phux_histchars\${__phux_old[*]:3}" == "$__phux_loaded${" ".repeat(pagerVariables.length - 1)}" ]]; then
    builtin unset ${pagerNames}
    __phux_run= PROMPT_COMMAND=\${__phux_old[0]} HISTIGNORE=\${__phux_old[1]} __phux_c=\${__phux_old[2]}
  else __phux_restore
  fi
  return $status
}

# Removes only what __phux_load added, so that the command's own changes survive.
__phux_restore() {
  __phux_run= __phux_c=\${__phux_old[2]} HISTIGNORE=\${HISTIGNORE/'***:'}
  local index name
  for index in "\${!PROMPT_COMMAND[@]}"; do
    PROMPT_COMMAND[index]=\${PROMPT_COMMAND[index]/"$__phux_first"}
  done
  index=3
  for name in ${pagerNames}; do
    [[ \${!name} == '${runPager}' ]] && __phux_restore_variable $name "\${__phux_old[index]}"
    ((index++))
  done
  [[ $__phux_histchars && ! $histchars ]] && __phux_restore_variable histchars "$__phux_histchars"
  __phux_histchars=
}

__phux_restore_variable() {
  builtin unset $1
  [[ $2 == *=* ]] && builtin eval "\${2/#declare /declare -g }"
}

__phux_report() {
  builtin printf '\\e]7770;%s;%s\\a' "$__phux_run" $1 >&0
  __phux_restore
}

__phux_recover() {
  local status=$? -
  set +aeux
  # With the hook in place, this prompt belongs to the command, as with \`read -e\`.
  [[ $__phux_run && \${PROMPT_COMMAND[*]} != *__phux_prompt* ]] || return 0
  __phux_report $status
  __phux_add_hook
  builtin printf '\\e]133;D;%s;%s\\a%s' $status "$__phux_aid" "\${__phux_b//[$'\\1\\2']}" >&0
}
`;
