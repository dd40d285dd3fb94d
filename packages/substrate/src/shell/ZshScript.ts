import { zshRunScript } from "./ZshRunScript.ts";

/** A `.zshenv` that first restores ZDOTDIR, so that zsh then reads the user's own files. */
export const zshScript: string = `\
typeset -g __phux_aid="aid=$PHUX_SHELL_TOKEN" __phux_running=
${zshRunScript}
if (( \${+PHUX_SHELL_ZDOTDIR} )); then ZDOTDIR=$PHUX_SHELL_ZDOTDIR; else unset ZDOTDIR; fi
unset PHUX_SHELL_TOKEN PHUX_SHELL_ZDOTDIR

# Defined before the user's files are read, so that their aliases do not apply.
__phux_unmark() {
  local mark
  for mark in "133;"{A,'A;k=s',B}";$__phux_aid" "7770;\${__phux_aid#aid=};ready"; do
    mark=$'%{\\e]'"$mark"$'\\a%}'
    PS1=\${PS1//"$mark"} PS2=\${PS2//"$mark"}
  done
}

# These two hooks restore options, which \`emulate -L\` would undo on return.
__phux_precmd() {
  local code=\${1-$?}
  if [[ -n $__phux_run ]]; then
    __phux_report $code
    __phux_restore_options "\${__phux_parse_options[@]}" "\${__phux_prompt_options[@]}"
  fi
  __phux_mark_prompt $code
}

__phux_preexec() {
  __phux_restore_options "\${__phux_parse_options[@]}"
  __phux_parse_options=()
  __phux_mark_command
}

__phux_mark_prompt() {
  local code=$1 percent=
  [[ -o prompt_percent ]] && percent=on
  emulate -L zsh
  [[ -n $__phux_running ]] && print -n "\\e]133;D;$code;$__phux_aid\\a" >/dev/tty
  __phux_running=
  local rescue=\${zsh_scheduled_events[(I)*__phux_rescue*]}
  (( rescue )) && sched -$rescue

  local a=$'\\e]133;A;'$__phux_aid$'\\a' b=$'\\e]133;B;'$__phux_aid$'\\a'
  local s=$'\\e]133;A;k=s;'$__phux_aid$'\\a' ready=$'\\e]7770;'\${__phux_aid#aid=}$';ready\\a'
  __phux_unmark
  if [[ -o zle ]]; then
    # Bound at each prompt, since a start-up file or a command may replace the keymaps.
    zle -N __phux_load
    bindkey -M main '\\e[7770~' __phux_load
    bindkey -M vicmd '\\e[7770~' __phux_load
  else ready=
  fi
  if [[ $percent == on ]]; then
    [[ -n $ready ]] && ready="%{$ready%}"
    PS1="$ready%{$a%}$PS1%{$b%}" PS2="%{$s%}$PS2%{$b%}"
  else
    print -rn -- "$ready$a$b" >/dev/tty
  fi

  # Stay after the user's hooks, which may rebuild the prompt or print.
  precmd_functions=(\${precmd_functions:#__phux_precmd} __phux_precmd)
  preexec_functions=(\${preexec_functions:#__phux_preexec} __phux_preexec)
  zshaddhistory_functions=(\${zshaddhistory_functions:#__phux_history} __phux_history)
}

__phux_mark_command() {
  emulate -L zsh
  # An exported prompt must not carry marks into a child.
  __phux_unmark
  __phux_running=1
  # The command may replace the hooks, as reading .zshrc again can. If not, precmd cancels this.
  sched +0 '__phux_rescue && :'
  # Printed last, so that \`set -x\` traces nothing of ours after it. It resets the
  # scroll region that the server sets for a command taller than the screen.
  print -n "\\e]133;C;$__phux_aid\\a\${__phux_run:+\\e7\\e[r\\e8\\e]7770;$__phux_run\\a}" >/dev/tty
}

__phux_rescue() {
  local code=$?
  # With the hook in place, the event has fired inside the command, as in \`vared\`.
  [[ " \${precmd_functions[*]-} " == *' __phux_precmd '* ]] || __phux_precmd $code
  return code
}

# A rejected line would stay until the next one, so \`fc -p\` gives it a history of its own.
__phux_history() { [[ -z $__phux_run && $1 != *']7770;'* ]] || fc -p; }

# Runs just before the first prompt, when every start-up file has set its hooks.
zmodload zsh/sched && sched +0 __phux_precmd

if [[ -r \${ZDOTDIR-$HOME}/.zshenv ]]; then source "\${ZDOTDIR-$HOME}/.zshenv"; fi
`;
