// Tells `ol hook` what happened and displays its answer. What to say is decided there.
import program from './program.js' // `ol install-plugin` writes the full path into it

const PANE = 'openloops'
const SILENT = 'openloops did not answer. Run `ol doctor` in a terminal.'
// The transcript lags a tool's result, and more so under load: look soon, then once more.
const LOOKS_MS = [300, 1500]
const PATIENCE_MS = 120_000
const START_PATIENCE_MS = 600_000 // it may be the first sync ever

let settings = {}
let since = 0 // when this conversation came under watch
let agents = new Set() // the subagents that ran a command since the last look
let looks = []
let isLooking = false
let hasStarted = false
let pane = []

// Never rejects: without an answer, the session goes on as if there were no plugin.
async function ask($, event, facts = {}, timeoutMs = PATIENCE_MS) {
  try {
    const { stdout } = await $.process.run([...program.argv, 'hook', event], {
      cwd: $.plugin.root, // in the project's folder, Python would import the project's files
      env: { ...program.env, CLAUDE_CODE_SESSION_ID: facts.session ?? (await $.session.id()) },
      stdin: JSON.stringify({ ...facts, settings, since, cwd: await $.session.cwd() }),
      timeoutMs,
    })
    return { ...JSON.parse(stdout) }
  } catch {
    return {}
  }
}

async function start($) {
  hasStarted = true
  const { line } = await ask($, 'start', {}, START_PATIENCE_MS)
  if (line) $.ui.log(line)
}

async function look($) {
  if (!(await $.session.surfaces()).length) return // nobody is watching, as under `claude -p`
  if (!hasStarted) start($).catch(() => {})
  const facts = { agents: [...agents] }
  if (!looks.length) agents = new Set()
  const answer = await ask($, 'refresh', facts)
  pane = answer.pane ?? [{ text: SILENT }]
  $.ui.status(answer.status)
  $.ui.invalidate('ui.render')
  for (const toast of answer.toasts ?? []) $.ui.toast(toast, { timeoutMs: 8000 })
}

// One look at a time, on a timer, so that no hook waits for `ol`.
function lookLater($) {
  isLooking = looks.length > 0
  if (!isLooking) return
  $.clock.after(looks[0], () => {
    looks.shift()
    look($).catch(() => {}).then(() => lookLater($))
  })
}

function refresh($, agent) {
  if (agent) agents.add(agent)
  looks = [...LOOKS_MS]
  if (!isLooking) lookLater($)
}

async function command($, event, args) {
  const { text = SILENT } = await ask($, event, { args })
  refresh($)
  return { text, isTextDisplayOnly: true }
}

export function register(on, options) {
  settings = options
  since = Date.now()

  on('session.start', async ($, e, next) => {
    refresh($)
    await Promise.allSettled([
      $.command.register({
        name: 'loop-report',
        description: 'Show repeated failures, with the evidence',
        argumentHint: '[--agents] [--history]',
      }),
      $.command.register({
        name: 'loop-pane',
        description: 'Watch repeated failures in a pane',
        immediate: true, // not the others: text that is answered mid-turn reaches the model
      }),
      $.command.register({
        name: 'loop-reset',
        description: 'Forget the repeated failures seen so far',
      }),
    ])
    return next(e)
  })

  on('session.end', async ($, e, next) => {
    await ask($, 'end', { session: e.sessionId })
    since = Date.now() // after /clear or /resume, another conversation follows
    refresh($)
    return next(e)
  })

  on('tool.call', { tool: ['Bash', 'PowerShell'] }, async ($, e, next) => {
    const answer = await next(e)
    try {
      refresh($, e.agentId)
    } catch {}
    return answer
  })

  on('turn.complete', ($, e, next) => {
    refresh($)
    return next(e)
  })

  on('command.run', { command: 'loop-report' }, ($, e) => command($, 'report', e.args))
  on('command.run', { command: 'loop-reset' }, ($, e) => command($, 'reset', e.args))
  on('command.run', { command: 'loop-pane' }, async $ => {
    refresh($)
    const opened = await $.ui.open({ id: PANE, title: 'Repeated failures' }).catch(() => ({}))
    const text = 'No pane can be shown here. Use /loop-report.'
    return opened.isPlaced ? {} : { text, isTextDisplayOnly: true }
  })

  on('ui.render', { component: 'Pane', requestId: PANE }, ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    const children = pane.map(({ text, ...style }) => Text({ ...style, children: [text || ' '] }))
    return Box({ flexDirection: 'column', children })
  })
}
