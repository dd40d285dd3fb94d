export const claude: string = String.raw`
kind = "claude"
label = "Claude"
binaries = ["claude", "claude-code"]
idle-status-interrupts = true

[[rules]]
id = "title-spinner"
state = "working"
priority = 50
region = "title"
match = { line-regex = '^[◐◑◒◓⠂⠐] ' }

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "footer-interrupt"
state = "working"
priority = 50
region = "below-composer"
match = { line-regex = '(?:^ *|· )esc to interrupt' }

[[rules]]
id = "spinner"
state = "working"
priority = 50
region = "above-composer(6)"
match = { line-regex = '^[·✢✳✶✻✽*] \S[^·]*…(?: \(.*)?$' }

# Progress is also removed while a dialog is open, so its removal is no evidence of idleness.
[[rules]]
id = "progress"
state = "working"
priority = 50
region = "osc-progress"
match = { line-regex = '^4;3' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

[[rules]]
id = "transcript-pager"
skip-state-update = true
region = "bottom-lines(1)"
match = { contains = "showing detailed transcript" }

[input]
paste-pause-ms = 0
interrupt-keys = ["Escape"]

[composer]
top = '^─{3,}'
first = '^(?:❯ ?|! )'
continuation = '^(?:  |$)'
bottom = '^─{8,}$'
footer-rows = 12

[[dialogs]]
ends = '(?m)^ Press Enter to continue.*\z'
top = '^ Security notes'
choices = "none"

[[dialogs]]
ends = '(?im)^ .*(?:esc to cancel|enter to (?:continue|confirm|select)).*(?:\n .*)?\z'
top = '^─{8,}|^ Choose the text style'

[[dialogs]]
ends = '(?im)^ *(?:do you want to|would you like to).*\n(?: .*\n)* *❯ \d\. .*(?:\n .*)*\z'
top = '^─{8,}'

[transcript]
prompt = '^❯ '
reply = '^[●⏺] '
continuation = '^  '
ignore = '^  ⎿|^  (?:Ran \d+ shell commands?|Did not run \d+ calls?)$|^● Answered Claude.s questions:|^ {20,}.*· /effort$'
interrupted = '(?m)^(?:∷|  ⎿) +(Interrupted.*)(?:\n .*)*\z'
error = '(?m)^(?:[∷●⏺]|  ⎿) +(API Error.*(?:\n  \S.*)*)(?:\n[ ✻].*)*\z'
`;
