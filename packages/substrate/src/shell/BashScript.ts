import { bashRunScript } from "./BashRunScript.ts";

/** Replaces bash's start-up files, and sources them itself. */
export const bashScript: string = `\
__phux_aid="aid=$PHUX_SHELL_TOKEN" __phux_rc=\${PHUX_SHELL_RC-} __phux_posix=\${PHUX_SHELL_POSIX-}
${bashRunScript}
if [[ $__phux_posix ]]; then
  set +o posix
  shopt -u inherit_errexit 2>/dev/null
  [[ \${HISTFILE-} == ~/.sh_history ]] && HISTFILE=~/.bash_history
  if [[ \${PHUX_SHELL_ENV+set} ]]; then ENV=$PHUX_SHELL_ENV; else unset ENV; fi
fi
unset PHUX_SHELL_TOKEN PHUX_SHELL_RC PHUX_SHELL_POSIX PHUX_SHELL_ENV

# Defined before the user's files are read, so that their aliases do not apply.
__phux_keep_status() { return "$((__phux_status = $?))"; }

__phux_mark() {
  # Prompts name the marks rather than hold them, so an exported prompt marks nothing in a child.
  local a='\${__phux_a-}' b='\${__phux_b-}' c='\${__phux_c-}' s='\${__phux_s-}'
  PS0=\${PS0//"$c"} PS1=\${PS1//"$a"} PS2=\${PS2//"$s"}
  PS1=\${PS1//"$b"} PS2=\${PS2//"$b"}
  if ! builtin shopt -q promptvars; then
    a=$__phux_a b=$__phux_b c=$__phux_c s=$__phux_s
    PS0=\${PS0//"$c"} PS1=\${PS1//"$a"} PS2=\${PS2//"$s"}
    PS1=\${PS1//"$b"} PS2=\${PS2//"$b"}
  fi
  # The run key needs bash 5.1, a line editor, and a PS0 that can expand the begin mark.
  __phux_ready=
  [[ ! $__phux_is_old && (-o emacs || -o vi) ]] && builtin shopt -q promptvars &&
    __phux_ready=$'\\e]7770;'\${__phux_aid#aid=}$';ready\\a'
  __phux_a=$'\\1'$__phux_ready$'\\e]133;A;'$__phux_aid$'\\a\\2'
  builtin shopt -q promptvars || a=$__phux_a
  PS0=$PS0$c PS1=$a$PS1$b PS2=$s$PS2$b
  __phux_marked=$PS0/$PS1/$PS2/$BASHOPTS/$SHELLOPTS
}

__phux_prompt() {
  local status=\${__phux_status-$?} number='\\#' -
  set +aeux
  builtin export -n __phux_status
  # The command replaced the hook that __phux_load added.
  [[ $__phux_run ]] && __phux_report $status
  # The command number advances exactly when PS0 is shown.
  number=\${number@P}
  if [[ $__phux_number && $number != "$__phux_number" ]]; then
    builtin printf '\\e]133;D;%s;%s\\a' "$status" "$__phux_aid" >&0
  fi
  __phux_number=$number

  # Most prompts are as they were left, and this hook delays every command that follows.
  [[ $PS0/$PS1/$PS2/$BASHOPTS/$SHELLOPTS == "\${__phux_marked-}" ]] || __phux_mark
  # After \`exec 2>log\`, the prompt and its marks go to the file.
  if [[ -t 2 ]]; then __phux_is_hidden=
  else __phux_is_hidden=1; builtin printf %s "$__phux_ready\${__phux_b//[$'\\1\\2']}" >&0
  fi
  [[ $HISTIGNORE == *']7770;'* ]] || HISTIGNORE=\${HISTIGNORE:+$HISTIGNORE:}'*]7770;*'

  # Stay after hooks that were added since, which may rebuild the prompt.
  if [[ ! $__phux_status && \${PROMPT_COMMAND[-1]} != __phux_prompt ]]; then
    local index
    for index in "\${!PROMPT_COMMAND[@]}"; do
      [[ \${PROMPT_COMMAND[index]} == __phux_prompt ]] && builtin unset 'PROMPT_COMMAND[index]'
    done
    PROMPT_COMMAND+=(__phux_prompt)
  fi
  # bash-preexec expects to have had the last word.
  if builtin declare -F __bp_interactive_mode >/dev/null; then __bp_interactive_mode; fi
}

__phux_add_hook() {
  if [[ $__phux_is_old ]]; then
    # Without \`&& :\`, a failed status would end a shell that has \`set -e\`.
    PROMPT_COMMAND=$'__phux_keep_status && :\\n'$PROMPT_COMMAND$'\\n__phux_prompt'
    builtin export -n PROMPT_COMMAND
  else
    # Each element sees the command's status, and a plain assignment replaces only the first.
    PROMPT_COMMAND[0]=$PROMPT_COMMAND
    PROMPT_COMMAND+=(__phux_prompt)
  fi
}

__phux_install() {
  local keymap -
  set +aeux
  __phux_a=$'\\1\\e]133;A;'$__phux_aid$'\\a\\2' __phux_s=$'\\1\\e]133;A;k=s;'$__phux_aid$'\\a\\2'
  __phux_b=$'\\1\\e]133;B;'$__phux_aid$'\\a\\2' __phux_c=$'\\e]133;C;'$__phux_aid$'\\a'
  ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) || __phux_is_old=1
  __phux_add_hook
  # The last argument keeps \`$_\`.
  for keymap in emacs vi-insert vi-command; do
    builtin bind -m $keymap -x '"\\e[7770~": { __phux_load "$_"; } 2>/dev/null'
    builtin bind -m $keymap -x '"\\e[7772~": { __phux_recover "$_"; } 2>/dev/null'
  done 2>/dev/null
  __phux_bind_accept accept-line 2>/dev/null
  builtin export -n \${!__phux_*}
  # A DEBUG trap must not take our hook for the user's next command.
  if [[ $1 ]]; then
    builtin eval "set -- $1"
    builtin trap -- 'case $BASH_COMMAND\${FUNCNAME-} in *__phux_*) ;; *) '"$3"$'\\n;; esac' DEBUG
  fi
}

if [[ $__phux_posix == profile ]]; then
  [[ -r /etc/profile ]] && . /etc/profile
  for __phux_rc in ~/.bash_profile ~/.bash_login ~/.profile ''; do
    [[ -r $__phux_rc ]] && break
  done
fi
[[ $__phux_rc == '~/'* ]] && __phux_rc=~/\${__phux_rc:2}
[[ $__phux_rc && $__phux_rc != */* ]] && __phux_rc=./$__phux_rc
[[ -e $__phux_rc ]] && . "$__phux_rc"

# PS0 came with bash 4.4.
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
  __phux_install "$(builtin trap -p DEBUG)"
fi
builtin unset __phux_rc __phux_posix
`;
