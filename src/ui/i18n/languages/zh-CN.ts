import type { AutoResumeMessages, RunEnding } from '../../../core/messages/auto-resume.ts';
import type { Obstacle } from '../../../core/messages/obstacles.ts';
import { MINUTE } from '../../../core/time.ts';
import { WINDOW_MINUTES } from '../../../core/usage.ts';
import type { Format } from '../format.ts';
import type { Catalogue, Language } from './en.ts';

/*
 * Times and durations take no space around them, as Intl writes none inside them. One term for each thing:
 *   agent 智能体, session 会话, turn 轮, prompt 提示词, request 请求, approval 审批, transcript 会话记录, headless 无头
 *   usage limit 用量限额, reset 重置, stalled 卡住, resume 恢复, trigger 触发器, run 运行, daemon 守护进程
 *   popover 面板, island 灵动岛, alert 提醒, push 推送, mute 静音, dismiss 忽略, a model's token token, a server's 访问令牌
 */

/** A cause may be a phrase, one of our sentences, or a program's own English. */
const closed = (text: string): string => (/[。！？….!?]$/.test(text) ? text : `${text}。`);

const named = (title: string): string => (title ? `“${title}”` : '新会话');

const setting = (key: string | undefined): string => (key ? `${key} ` : '此项');

const ANSWER_OBSTACLES: Catalogue['answers']['obstacles'] = {
  'needs-plugin': '在这里回答需要先添加插件。',
  'needs-reload': '这个请求请到终端里回答。如果会话是在添加插件之前启动的，回答后请在那里输入 /reload-plugins。',
  'needs-app': '插件只在应用或守护进程运行时等待，已经放弃了这个请求。请到终端里回答。',
  unreachable: '无法从这里回答这个请求，请到终端里回答。',
  'unknown-kind': 'Agent Island 无法识别这类请求，请到终端里回答。',
  secret: '它需要机密信息，请到终端里输入。',
  'wider-grant': '它申请的权限不限于这一步，请到终端里回答。',
  'must-not-wait': '等待这里的回答会阻塞智能体，请到终端里回答。',
  cut: '内容无法完整显示，请到终端里回答。',
};

const answers = ({ providerName, list, number, say }: Format): Catalogue['answers'] => ({
  messages: {
    'inside-agent': ({ provider, variable }) =>
      `检测到 ${variable}，这条命令似乎是由 ${providerName(provider)} 执行的。请在你自己的终端里运行。`,
    'not-answerable': ({ obstacle }) => ANSWER_OBSTACLES[obstacle],
    'answer-needs-choice': () => '这是一个提问，请选择选项或输入回答。',
    'answer-takes-no-choice': () => '这不是提问，请选择允许或拒绝。',
    'denied-without-reason': () => '已拒绝，但此智能体不接收理由，因此未附上',
    'answer-one-choice': () => '这个问题只能有一个回答。',
    'answer-count': ({ count }) =>
      count === 1 ? '它只提了 1 个问题，只需回答这一个。' : `它提了 ${number(count)} 个问题，每个都需要回答。`,
    'no-such-option': ({ choice, labels }) => `没有“${choice}”这个选项。可选：${list(labels)}。`,
    'request-gone': () => '该请求已不再等待回答，未发送任何内容。',
    'no-request': () => '该会话没有在等待回答，未发送任何内容。',
    'request-changed': () => '该请求已结束，现在等待的是另一个请求。未发送任何内容。',
    'request-not-first': () => '该请求前面还有另一个请求，未发送任何内容。',
    'several-requests': ({ count, first }) =>
      `有 ${number(count)} 个请求在等待，因此未发送任何内容。要回答第一个，请加上 --request ${first}`,
    'needs-full-id': ({ id }) => `不带 --request 时，请给出完整的会话 ID：${id}`,
    'host-gave-no-answer': () => 'agent-island 没有返回结果，可能是版本太旧，不支持回答请求。',
    'answered-elsewhere': () => '它已先在别处得到回答，你的回答未被采用。',
    'answer-unconfirmed': () => '回答已发送，但未能确认智能体已收到。请查看它的终端。',
    'answer-failed-on-host': ({ host, cause }) => `在 ${host} 上：${say(cause)}`,
    'answer-allowed': () => '已允许',
    'answer-denied': () => '已拒绝',
    'answer-chosen': () => '已回答',
    'plan-accepted': () => '已接受计划',
    'plan-sent-back': () => '已退回计划',
    'plugin-folder-taken': ({ path }) => `${path} 不是 Agent Island 的插件，未作改动。`,
    'plugin-no-source': () => '这台电脑上没有可以添加插件的文件夹。',
  },
  obstacles: ANSWER_OBSTACLES,
  request: '请求',
  allow: '允许',
  deny: '拒绝',
  acceptPlan: '接受计划',
  sendBack: '退回',
  answer: '回答',
  decline: '不回答',
  reasonToDeny: '拒绝理由（可选）',
  whatToChange: '修改意见（可选）',
  ownAnswer: '或输入回答',
  staysInTerminal: '在这里回答后，它的终端仍会显示这个请求。到终端里再回答一次即可清除，第二次回答不起作用。',
  scrollToAllow: '滚动到末尾后才能允许',
  inFolder: (folder) => `位于 ${folder}`,
  moreWaiting: (more) => `还有 ${number(more)} 个在等待`,
  previousRequest: (outcome) => `上一个请求：${outcome}`,
  hiddenCharacter: '不可见字符',
  newFile: '新建',
  deletedFile: '删除',
  movedFrom: (path) => `移自 ${path}`,
  plugin: {
    section: '回答请求',
    offer: (path) => `要在这里回答，请添加插件。它只是一个文件夹（${path}），不会修改任何设置。`,
    offerOnHost: (host) => `要在这里回答，请在 ${host} 上运行“agent-island plugin install”并启动守护进程。`,
    add: '添加插件',
    remove: '移除',
    addTo: (path) => `添加插件到 ${path}`,
    removeFrom: (path) => `从 ${path} 移除插件`,
    added: '已添加。这个请求请到终端里回答，然后在那里输入 /reload-plugins。新会话会自动加载插件。',
    installed: (path) => `已安装到 ${path}`,
    notInstalled: '未安装',
    note: '有了插件，你就能在这里回答请求，触发器也能唤醒任何终端里打开的会话。它只是一个文件夹，不会修改任何设置文件。添加或移除后，请在已打开的会话里输入 /reload-plugins。',
    needsNothing: '无需安装任何东西，就能在这里回答它的请求。',
  },
});

const APP_PARTS = { alerts: '提醒', sound: '声音', shortcut: '快捷键', 'launch-at-login': '登录时启动' };

const app = ({ number, percent, clock, duration, list, providerName, say }: Format): Catalogue['app'] => ({
  groups: { 'needs-you': '待你处理', working: '工作中', 'will-resume': '等待恢复', open: '已打开', earlier: '更早' },
  counts: {
    requests: (many) => `${number(many)} 个请求`,
    needYou: (many) => `${number(many)} 个待你处理`,
    failedRuns: (many) => `${number(many)} 次运行失败`,
    working: (many) => `${number(many)} 个工作中`,
    willResume: (many) => `${number(many)} 个等待恢复`,
    disconnected: (many) => `${number(many)} 个已断开`,
  },
  idle: '空闲',
  summaryOf: (agent, summary) => `${agent}：${summary}`,
  runs: (many) => `${number(many)} 次无头运行`,
  andMore: (many) => `另有 ${number(many)} 个`,
  menu: {
    open: '打开 Agent Island',
    pause: '暂停提醒 1 小时',
    resume: '恢复提醒',
    today: '今天',
    settings: '设置…',
    quit: '退出',
  },
  alerts: {
    reminder: (title) => `仍在等待 · ${title}`,
    several: (many) => `${number(many)} 个会话待你处理`,
    line: (place, reason) => `${place}：${reason}`,
    sideQuestion: '工作中向你提问',
    runFailed: '无头运行失败',
    testPush: '这是一条测试。以后的推送会像这样送达。',
    pausedUntil: (time, now) => `提醒已暂停至${clock(time, now)}`,
  },
  list: {
    filter: '筛选会话',
    typeToFilter: '输入以筛选',
    clearFilter: '清除筛选',
    noMatch: '没有匹配的会话',
    justIn: '新动态',
    showMore: (many) => `再显示 ${number(many)} 个`,
    dismissAll: '全部忽略',
    dismissed: (many) => `已忽略 ${number(many)} 个`,
    undo: '撤销',
    nothingNeedsYou: '没有待你处理的会话',
  },
  row: {
    expand: '展开',
    collapse: '收起',
    answer: '查看请求',
    mute: '静音…',
    muteHeading: '静音',
    muted: '已静音',
    thisFolder: '此文件夹',
    thisSession: '此会话',
    openFolder: '打开文件夹',
    copyResume: '复制恢复命令',
    dismiss: '忽略',
    undoDismiss: '取消忽略',
    gone: '已不在列表中',
    asks: (question) => `提问：${question}`,
    todos: (done, total) => `${number(done)}/${number(total)}`,
    todosInFull: (done, total) => `共 ${number(total)} 步，已完成 ${number(done)} 步`,
    context: (full) => `上下文 ${percent(full)}`,
  },
  toolbar: {
    tonight: '今晚持续运行',
    today: '今天',
    pause: '暂停提醒 1 小时',
    resume: '恢复提醒',
    settings: '设置',
    quit: '退出',
    close: '关闭',
  },
  empty: {
    looking: '正在查找会话…',
    title: '最近一天没有会话',
    startOne: '启动一个编程智能体，它就会出现在这里。查找位置：',
    watching: '监视中',
    notThere: '尚不存在',
  },
  problems: { title: '问题', close: '关闭此消息' },
  link: {
    disconnected: '已断开',
    isDisconnected: (host) => `${host} 已断开`,
    retry: (host) => `重新连接 ${host}`,
    outOfSight: '无法查看的主机',
  },
  usage: {
    title: '用量限额',
    fiveHours: '5小时',
    week: '每周',
    used: (window) => `${window}的已用量`,
    hasReset: '此后已重置',
    resetsAt: (time, now) => `${clock(time, now)}重置`,
    resetsIn: (time) => `${duration(time)}后重置`,
    runsOutIn: (time) => `${duration(time)}后用完`,
    atThisPace: (time, now) => `按当前速度，约在${clock(time, now)}用完`,
    age: '智能体给出这些数据的时间',
    justNow: '刚刚',
    ago: (time) => `${duration(time)}前`,
    howToGet: (agents) => `要查看 ${list(agents)} 的用量，请把它的状态行命令设为：`,
  },
  messages: {
    phone: () => '手机',
    'push-not-delivered': ({ cause }) => `有一条推送未送达：${closed(say(cause))}`,
    'push-test-failed': ({ cause }) => `测试推送未发出：${closed(say(cause))}`,
    'push-no-address': () => '尚未设置地址。',
    'push-connection-refused': () => '服务器拒绝连接',
    'push-name-not-found': () => '服务器的域名不存在',
    'push-lookup-failed': () => '无法解析服务器的域名',
    'push-timed-out': () => '服务器响应超时',
    'push-unreachable': () => '无法连接到服务器',
    'push-redirected': () => '该地址会重定向，请填写最终地址',
    'push-not-secure': ({ errno }) => `无法建立安全连接（${errno}）`,
    'push-server-failing': ({ status }) => `服务器繁忙或出现故障（HTTP ${status}）`,
    'push-token-refused': ({ status }) => `访问令牌缺失或被拒绝（HTTP ${status}）`,
    'push-refused': ({ status }) => `服务器拒绝了推送（HTTP ${status}），请检查地址（含主题）和格式`,
    'usage-running-out': ({ provider, account }) =>
      `${providerName(provider)}${account ? `（${account}）` : ' '}的用量即将用完`,
    'usage-pace': ({ minutes, usedPercent, runsOutAt, resetsAt, now }) => {
      const limit = minutes === WINDOW_MINUTES.weekly ? '每周' : duration(minutes * MINUTE);
      return `${limit}限额已用 ${percent(usedPercent)}。按当前速度，约在${clock(runsOutAt, now)}用完，而限额在${clock(resetsAt, now)}重置。`;
    },
    'app-part': ({ part }) => APP_PARTS[part],
    'intent-refused': () => '应用不接受此操作。',
    'session-not-listed': () => '该会话已不在列表中。',
    'resume-would-fork': () => '它可能仍处于打开状态，此时恢复会使会话分叉。',
    'cannot-reopen': () => '此智能体没有用于重新打开会话的命令。',
    'resume-command-copied': () => '已复制恢复命令。',
    'copied-instead-of-jump': ({ cause }) => `${closed(say(cause))}已复制恢复命令。`,
    'folder-not-here': () => '该文件夹不在这台电脑上。',
  },
});

function resumeObstacles(
  f: Format,
  { provider, program, folder, isWindows }: AutoResumeMessages['obstacle'],
): Record<Obstacle, string> {
  const agent = f.providerName(provider);
  return {
    working: '会话正在工作',
    prompt: '会话正在等你回答',
    'moved-on': '会话已经继续了',
    cancelled: `你在此会话中取消了 ${agent} 自带的自动继续`,
    'continues-itself': `${agent} 即将自行继续`,
    'run-in-progress': '此会话的上一次运行尚未结束',
    'carried-on': '它已被另一个会话接替，例如执行了 /clear、/branch 或 /cd',
    cleared: '它的终端已切换到另一个会话',
    'account-removed': '它所属账号的文件夹已从设置中移除',
    'trigger-ended': '触发器会在运行之前到期关闭',
    unsupported: `此版本无法恢复 ${agent} 的会话`,
    'no-session': '找不到该会话',
    'no-turn': '该会话还没有进行过任何一轮',
    archived: '该会话已归档',
    'no-folder': folder ? `会话的文件夹不存在：${folder}` : '会话的文件夹未知',
    'folder-refused': `系统不允许 Agent Island 访问 ${folder}。在 Mac 上，请到“系统设置 > 隐私与安全性 > 文件和文件夹”中授权`,
    'screen-refused': '会话的终端不允许读取屏幕内容。在 Mac 上，请到“系统设置 > 隐私与安全性 > 自动化”中授权',
    'no-cli': isWindows ? `PATH 中没有程序“${program}”` : `当前 PATH 和登录 shell 的 PATH 中都没有程序“${program}”`,
    unconfirmed: '这次运行会跳过审批，但你尚未确认',
    'maybe-open': '无法判断会话是否已打开，而两个进程同时写入会使它分叉',
    'open-elsewhere': '会话已通过另一个账号的文件夹打开，两个进程同时写入会使它分叉',
    'open-second-writer': `会话已打开，而 ${agent} 不接收外部消息。退出该会话后才能恢复`,
    'open-no-queue': '会话所在的 CLI 版本太旧，不支持消息排队。退出该会话后才能恢复',
    'open-held-back': '会话已打开且被中断过，消息会被搁置。退出该会话后才能恢复',
    'open-unreadable': isWindows
      ? '会话已打开，但其中没有待命的插件。请安装插件，或退出该会话以便恢复'
      : '无法读取它的屏幕，其中也没有待命的插件。请安装插件，改用 tmux、iTerm2、WezTerm 或 kitty，或退出该会话以便恢复',
    'open-untypable':
      '会话已打开，但无法键入这条消息：消息只能有一行，不超过 500 个字符，且不能唤出菜单。退出该会话后才能恢复',
    'open-unpassable': `消息无法原样通过 ${program}.cmd 传递。请去掉换行和这些符号：" % ^ & | < > ! ( )`,
    'not-at-prompt': '会话的屏幕上是菜单或草稿，而不是空的输入框。请将其清除，或退出该会话',
    'typing-disturbed': '键入消息时屏幕发生了变化，因此没有按下 Enter',
    'not-woken': '插件没有接收消息。只有在达到限额或出错之后，或在会话设有触发器时结束一轮之后，插件才会待命',
    'cut-short': 'Agent Island 在开始这次运行时被终止，无法判断消息是否已发出',
    launch: `程序“${program}”没有接收消息`,
  };
}

function endings(
  f: Format,
  { ran, at, now, resetsAt, tools }: AutoResumeMessages['run-ended'],
): Record<RunEnding, string> {
  const since = f.clock(at, now);
  const until = resetsAt === null ? '重置时间未知' : `${f.clock(resetsAt, now)}重置`;
  const resumed = `已恢复：运行了${f.duration(ran ?? 0)}，`;
  const either = ran === null ? '未恢复：' : resumed;
  return {
    ended: `${resumed}随后交还了控制权`,
    'goal-paused': `${resumed}它的目标仍处于暂停状态`,
    lingered: `${resumed}随后交还了控制权。它的 CLI 没有退出，已被终止`,
    approval: `${either}从${since}起等待审批`,
    question: `${either}从${since}起等你回答`,
    denied: `${either}这些工具被拒绝：${f.list(tools.map((tool) => tool || '未知工具'))}`,
    stopped: `${either}已被你停止`,
    error: `${either}因出错而停止`,
    limited: ran === null ? `未恢复：限额仍未解除，${until}` : `${resumed}再次达到限额，${until}`,
    silent: '未恢复：它的 CLI 长时间没有输出，已被终止',
    stored: '未恢复：之后没有模型输出，结果未知。消息已保存，可能会在下次打开会话时执行',
    unknown: '未恢复：之后没有模型输出，结果未知',
  };
}

const resumeMessages = (f: Format): Catalogue['autoResume']['messages'] => ({
  'auto-resume': () => '自动恢复',
  obstacle: (parameters) => resumeObstacles(f, parameters)[parameters.obstacle],

  'bad-interval': ({ mostHours }) => `间隔必须是小时数或 90m 这样的时长，范围为 4 秒到 ${f.number(mostHours)} 小时`,
  'bad-trigger-length': ({ mostHours }) => `有效期必须是小时数或 90m 这样的时长，最长 ${f.number(mostHours)} 小时`,
  'bad-run-count': ({ most }) => `运行次数必须是 1 到 ${f.number(most)} 的整数`,
  'bad-trigger-choice': ({ name }) => `触发器的“${name}”不能取这个值`,
  'message-too-long': ({ most }) => `消息超过了 ${f.number(most)} 个字符`,
  'message-has-nul': () => '消息中含有 NUL 字符',
  'message-empty': () => '消息为空',
  'too-many-triggers': ({ most }) => `最多只能有 ${f.number(most)} 个触发器`,
  'no-such-trigger': ({ name }) => `没有 ID 为“${name}”的触发器`,
  'several-triggers': ({ name, ids }) => `“${name}”匹配到 ${f.number(ids.length)} 个触发器：${f.list(ids)}`,
  'no-longer-limited': () => '该会话已不再等待重置',
  'session-on-host': ({ host }) =>
    `此会话运行在 ${host} 上。请在那台主机上为它添加触发器，由那里的 agent-island daemon 执行`,
  'cannot-resume-agent': ({ provider }) =>
    `无法安全地恢复 ${f.providerName(provider)} 的会话：有时无法判断会话是否已打开，而且无人值守时它的 CLI 不会遵守你授予的权限`,
  'consent-missing': () => '这次运行会跳过审批，但你尚未确认',
  'trigger-gone': () => '触发器已被删除，或它的运行已经结束',
  'no-run-going': () => '没有正在进行的运行',
  'cannot-stop-run': ({ pid }) =>
    pid === null
      ? '无法从这里停止这次运行。如果它仍在进行，请在它的终端里按 Esc'
      : `无法从这里停止这次运行。如果它仍在进行，请手动结束进程 ${pid}`,
  'triggers-unreadable': ({ path, cause }) => `在修复或移走 ${path} 之前，所有触发器都不会触发：${f.say(cause)}`,

  'trigger-schedule': ({ mode, onError, interval }) =>
    ({
      'after-reset': onError ? '限额重置后或出错后' : '因限额停止时，在重置后',
      'every-reset': onError ? '每次重置后或出错后' : '每次重置后',
      interval: onError ? `每隔${f.duration(interval)}，以及出错后` : `每隔${f.duration(interval)}`,
      'on-error': '服务过载或连接中断后',
    })[mode],
  'trigger-waits': ({ mode, onError, provider }) => {
    if (mode === 'every-reset') return `${f.providerName(provider)} 的下次重置时间尚未得知`;
    if (mode === 'on-error') return '待命中，此会话因出错停止后触发';
    return onError ? '待命中，此会话因限额或出错停止后触发' : '待命中，此会话因限额停止后触发';
  },
  'trigger-ends-first': ({ at, now }) => `在${f.clock(at, now)}到期关闭之前不会运行`,
  'trigger-will-not-run': ({ cause }) => `不会运行。${f.say(cause)}`,
  'trigger-off': () => '已关闭',
  'trigger-time-over': () => '已到期关闭',
  'paused-after-runs': ({ runs }) => `已运行 ${f.number(runs)} 次，其间你没有输入提示词，因此暂停`,
  'paused-after-failures': ({ failures }) => `连续失败 ${f.number(failures)} 次，已暂停`,
  'next-run-at': ({ at, now }) => `下次运行：${f.clock(at, now)}`,
  'next-try-at': ({ at, now }) => `将于${f.clock(at, now)}重试`,
  'run-due-now': () => '即将运行',
  'resumes-at': ({ at, now, isSure }) => (isSure ? `将于${f.clock(at, now)}恢复` : `计划于${f.clock(at, now)}恢复`),
  'resumes-at-reset': ({ isSure }) => (isSure ? '将在重置时恢复' : '计划在重置时恢复'),
  'resumes-after': ({ mode, onError, isSure }) => {
    if (mode === 'every-reset') return isSure ? '将在每次重置后恢复' : '计划在每次重置后恢复';
    if (mode === 'on-error') return isSure ? '将在出错后恢复' : '计划在出错后恢复';
    if (onError) return isSure ? '将在限额重置后或出错后恢复' : '计划在限额重置后或出错后恢复';
    return isSure ? '将在限额重置后恢复' : '计划在限额重置后恢复';
  },
  resuming: () => '正在恢复…',
  'kept-awake': ({ sessions, until, now }) => {
    if (sessions === 0) return '保持唤醒，直到运行结束';
    const awake = `为 ${f.number(sessions)} 个会话保持唤醒`;
    return until === null ? awake : `${awake}，直到${f.clock(until, now)}`;
  },

  delivery: ({ way }) =>
    ({
      command: '会话将在后台恢复。',
      input: '会话将在后台恢复，消息通过标准输入传入。',
      queue: '消息将加入已打开会话的队列。',
      keys: '消息将键入已打开会话的空输入框。',
      wake: '插件会把消息交给已打开的会话。',
      'not-while-open': '会话保持现状时，无法发送任何内容。',
      none: '无法发送任何内容。',
    })[way],
  'continues-by-itself': ({ provider }) => `${f.providerName(provider)} 会自行继续。此触发器会等到重置后 3 分钟`,
  'next-reset-unknown': ({ provider }) => `${f.providerName(provider)} 的下次重置时间尚未得知，得知之前不会触发`,
  'this-reset-unknown': () => '这次限额的重置时间未知，因此不会为它触发',
  'reset-passed': ({ at, now }) => `${f.clock(at, now)}的重置已经过去，不会再触发。要现在恢复，请点“立即运行”`,
  'error-not-retried': () => '让它停下的这个错误不是过载或连接中断，所以不会触发运行',
  'approvals-stay-on': () => '只要会话仍处于打开状态，就仍然需要审批',
  'mode-blocks-edits': ({ mode, isClosed }) =>
    isClosed
      ? `在“${mode}”模式下，需要审批的编辑会被拒绝`
      : `在“${mode}”模式下，需要审批的编辑会等你处理；会话关闭后则会被拒绝`,
  'lid-still-sleeps': () => '电脑会保持唤醒，但合盖后仍会睡眠。',

  'run-sent': () => '已发送，正在等待输出',
  'run-going': ({ at, now }) => `已恢复：从${f.clock(at, now)}起运行中`,
  'run-skipped': ({ cause }) => `已跳过。${f.say(cause)}`,
  'run-not-sent': ({ cause }) => `未恢复。${f.say(cause)}`,
  'run-ended': (parameters) => endings(f, parameters)[parameters.ending],
  'run-to-retry': ({ last }) => `${closed(f.say(last))}稍后会重试`,
  'run-given-up': ({ last, tries }) => `${closed(f.say(last))}已尝试 ${f.number(tries)} 次`,
  'run-and-pause': ({ summary, pause }) => `${closed(f.say(summary))}\n${f.say(pause)}`,
  'reply-not-sent': ({ cause, isCopied, hasJumped }) => {
    if (isCopied && hasJumped) return `未发送。文本已复制，终端已切到前台，请在那里粘贴。${f.say(cause)}`;
    if (isCopied) return `未发送。文本已复制，请粘贴到会话中。${f.say(cause)}`;
    return hasJumped ? `未发送。终端已切到前台，请在那里输入。${f.say(cause)}` : `未发送。${f.say(cause)}`;
  },
  'reply-not-one-line': () => '只能向这个会话输入一行不超过 500 个字符、且不会打开菜单的文字',
  'reply-not-at-prompt': () => '可能有菜单或草稿挡着',
  'reply-no-way-in': () => '这个打开的会话不接收来自终端之外的消息',
  'reply-on-host': ({ host }) => `会话运行在 ${host} 上`,

  'resume-title': ({ provider, project, failed }) =>
    [f.providerName(provider), project, failed ? '自动恢复失败' : '自动恢复'].filter(Boolean).join(' · '),
  'resume-held-up': () => '自动恢复受阻',
  'resume-held-up-why': () => '有一个触发器暂时无法触发，原因可在 Agent Island 中查看。',
  'limit-lifted': ({ provider }) => `${f.providerName(provider)} · 用量限额已解除`,
  'sessions-can-go-on': ({ count, projects }) => {
    const sessions = `${f.number(count)} 个会话可以继续了`;
    return projects.length > 0 ? `${sessions}：${f.list(projects)}` : sessions;
  },
});

const autoResume = (f: Format): Catalogue['autoResume'] => ({
  messages: resumeMessages(f),
  section: '自动恢复',
  cancel: '取消',
  fullStop: closed,
  consent: {
    label: '确认',
    chosen: '这次运行会跳过审批。无人值守时，它可以修改任何文件、执行任何命令，并消耗 token。',
    inherited: '此会话跳过了审批，这次运行也会如此。无人值守时，它可以修改任何文件、执行任何命令，并消耗 token。',
    sticks: (provider) => `${f.providerName(provider)} 会把此设置保留在会话中，你之后自己发起的每一轮也会跳过审批。`,
    message: (text) => `消息：${text}`,
    agree: '允许跳过审批',
  },
  row: {
    resumeAt: '重置时恢复',
    resumeNow: '立即恢复',
    stop: '停止',
    reply: '回复…',
    replyLabel: '你的回复',
    replyHint: 'Shift+Enter 换行',
    send: '发送',
  },
  awake: { lid: '合盖后电脑仍会睡眠。', cancelAll: '全部取消' },
  tonight: {
    label: '今晚',
    title: '今晚持续运行',
    explanation: '勾选的会话如果因用量限额、服务过载或连接中断而停止，就会被自动恢复，并在你离开期间消耗 token。',
    none: '没有已打开或进行中的会话。',
    cannot: (cause) => `无法恢复。${cause}`,
    asksFirst: '它跳过了审批，勾选时需要你确认',
    blocked: (count) => `勾选的会话中有 ${f.number(count)} 个目前无法恢复`,
    length: '持续时长',
    keep: (count) => (count > 0 ? `持续运行 ${f.number(count)} 个会话` : '持续运行'),
  },
  list: {
    title: '触发器',
    hint: '每个触发器向一个会话发送消息：在用量限额重置后、出错后，或按固定间隔。',
    order: '同时到点的触发器按此顺序运行。',
    risk: '恢复后的会话会在无人值守时工作，并消耗 token。',
    add: '新建触发器…',
  },
  picker: {
    title: '选择会话',
    search: '搜索会话',
    placeholder: '按标题、项目或分支搜索',
    sessions: '会话',
    noMatch: '没有匹配的会话。',
    none: '还没有会话。',
    older: '这里是这台电脑上最近的会话。更早的会话请使用“agent-island trigger add”。',
  },
  card: {
    enabled: '启用',
    onUntil: (time, now) => `有效至${f.clock(time, now)}`,
    withoutApprovals: '跳过审批',
    history: '历史记录',
    showLess: '收起',
    showEarlier: (count) => `显示更早的 ${f.number(count)} 次运行`,
    askDelete: '要删除它及其历史记录吗？',
    askDeleteRunning: '要删除它及其历史记录吗？当前的运行不会停止。',
    delete: '删除',
    keep: '保留',
    stop: '停止运行',
    run: '立即运行',
    edit: '编辑…',
    moveUp: '上移',
    moveDown: '下移',
    startDelete: '删除…',
  },
  editor: {
    message: '消息',
    placeholder: '要发送的消息',
    when: '发送时机',
    modes: { 'after-reset': '限额解除后', 'every-reset': '每次重置', interval: '固定间隔', 'on-error': '出错后' },
    modeHints: {
      'after-reset': '仅当此会话因限额而停止。',
      'every-reset': '无论是否达到限额。',
      interval: '错过的运行会合并为一次。',
      'on-error': '服务过载或连接中断。',
    },
    hours: { label: '间隔', name: '间隔（小时）', unit: '小时', hint: '' },
    maxRuns: {
      label: '连续运行上限',
      name: '连续运行上限（次）',
      unit: '次',
      hint: '其间你没有输入提示词，达到上限就暂停。',
    },
    forHours: { label: '有效期', name: '有效期（小时）', unit: '小时', hint: '到期后关闭。留空则一直有效。' },
    onError: { label: '出错后也发送', hint: '服务过载、服务器错误或连接中断。' },
    keepAwake: { label: '让电脑保持唤醒', hint: '' },
    skipApprovals: { label: '运行时跳过审批', hint: '否则会话沿用自己的权限模式。' },
    plan: '将要执行的操作',
    add: '添加触发器',
    addAsking: '添加触发器…',
    save: '保存',
    saveAsking: '保存…',
  },
});

const SYSTEM_ERRORS = {
  EACCES: '没有权限',
  EPERM: '没有权限',
  ELOOP: '符号链接形成了循环',
  ENOTDIR: '它不是文件夹',
  ENOENT: '它不存在',
  ENOSPC: '磁盘已满',
  EDQUOT: '磁盘配额已用完',
  EROFS: '磁盘是只读的',
};

const common = ({ say, number }: Format): Catalogue['common'] => ({
  messages: {
    foreign: ({ text }) => text,
    'system-error': ({ errno }) => SYSTEM_ERRORS[errno],
    'not-a-regular-file': () => '它不是普通文件',
    'file-too-large': ({ megabytes }) => `它超过了 ${number(megabytes)} MB 的上限`,
    'cannot-read': ({ cause }) => `无法读取：${say(cause)}`,
    'cannot-write': ({ path, cause }) => `无法写入 ${path}：${say(cause)}`,
    'lines-skipped': ({ count }) => `已跳过 ${number(count)} 行：不是 UTF-8 编码的 JSON，或超过了 32 MB`,
    'cannot-follow': ({ cause }) => `无法跟踪：${say(cause)}`,
    'too-many-sessions': ({ most }) => `最近的会话超过 ${number(most)} 个，只跟踪最新的部分`,
    'out-of-watches': () => '系统的文件监视数已用完，此文件夹改为轮询',
    'monitor-stopped': ({ cause }) => `监视已停止，需要重启：${say(cause)}`,
    'service-failed': ({ cause }) => `后台任务出错：${say(cause)}`,
    'app-name': () => 'Agent Island',
  },
});

const jump = ({ say, number, providerName }: Format): Catalogue['jump'] => ({
  messages: {
    jumped: ({ title }) => `已跳转到${named(title)}。`,
    'jumped-unconfirmed': ({ title, provider }) =>
      `已切换到唯一可能显示${named(title)}的 ${providerName(provider)} 终端，请确认是否正确。`,
    'jumped-to-process': ({ title, provider }) =>
      `已切换到运行过${named(title)}的 ${providerName(provider)} 终端，它现在显示的可能是另一个会话。`,
    'raised-window': ({ title }) => `已把它的窗口切到前台，请在其中查找${named(title)}。`,
    'raised-app': ({ title }) => `已把它所在的应用切到前台，请在其中查找${named(title)}。`,
    'raised-named-app': ({ title, app }) => `已把 ${app} 切到前台，请在其中查找${named(title)}。`,
    'tab-not-selected': ({ title, cause }) => `无法选中它的标签页，请查找${named(title)}。${closed(say(cause))}`,
    'pane-selected-only': ({ terminal }) => `已在 ${terminal} 中选中它的窗格，但无法把窗口切到前台。`,
    'terminals-tied': ({ title, provider, count }) =>
      `它在 ${number(count)} 个无法区分的 ${providerName(provider)} 终端之一中，请查找${named(title)}。`,
    'runs-on-host': ({ title, host }) => `它运行在 ${host} 上，请在那里查找${named(title)}。`,
    'jump-closed': () => '该会话已关闭。',
    'no-terminal': () => '没有找到显示此会话的终端。',
    'process-unknown': ({ title }) => `无法确定此会话是否已打开、由哪个进程打开。请查找${named(title)}。`,
    'jump-failed': ({ cause }) => `无法跳转。${say(cause)}`,

    'automation-refused': ({ terminal }) =>
      `macOS 不允许控制 ${terminal}。请到“系统设置 > 隐私与安全性 > 自动化”中授权。`,
    'automation-not-asked': ({ terminal }) => `尚未向 macOS 申请控制 ${terminal} 的权限。`,
    'no-such-tab': ({ terminal }) => `${terminal} 的标签页中都没有此会话。`,
    'tabs-tied': ({ terminal, count }) => `${terminal} 有 ${number(count)} 个标签页位于该文件夹。`,
    'kitty-control-off': () => 'kitty 的远程控制未开启。请在 kitty.conf 中设置 allow_remote_control 和 listen_on。',
    'tmux-detached': ({ command }) => `它在 tmux 中，但没有终端连接。请运行：${command}`,
    'tmux-takes-no-keys': () => '该 tmux 窗格处于复制模式，或正与其他窗格同步输入。',
    'cannot-type-control': () => '无法键入换行或其他控制字符。',
    'no-window': () => '这个桌面上没有属于它的窗口。',
    'windows-tied': ({ count }) => `它在 ${number(count)} 个无法区分的窗口之一中。`,
    'wayland-raises-nothing': () => 'Wayland 不允许一个应用把另一个应用切到前台。',
    'window-tool-missing': () => '把窗口切到前台需要 wmctrl 或 xdotool。',
    'raise-refused': () => 'Windows 拒绝把它的窗口切到前台。',
    'raise-restricted': () => '这台电脑的策略使 PowerShell 处于受限语言模式，无法把窗口切到前台。',
    'window-search-failed': () => 'PowerShell 无法查找它的窗口。',

    'no-session-matches': ({ wanted }) => `没有与“${wanted}”匹配的会话。可用 agent-island status 列出会话。`,
    'several-sessions-match': ({ wanted, count, candidates }) => {
      const names = candidates.map(({ title, place, id }) => `${named(title)}（${place ? `${place}，` : ''}ID ${id}）`);
      return `“${wanted}”匹配到 ${number(count)} 个会话，请指定其中一个：${names.join('；')}`;
    },
  },
});

const platform = ({ list }: Format): Catalogue['platform'] => ({
  messages: {
    'program-missing': ({ program }) => `未安装 ${program}`,
    'program-silent': ({ program }) => `${program} 没有响应`,
    'program-failed': ({ program }) => `${program} 执行失败`,
    'app-cannot-start': () => 'Agent Island 无法启动',
    'command-installed': ({ path }) => `已安装到 ${path}。`,
    'command-installed-off-path': ({ folder }) => `已安装。把 ${folder} 加入 PATH 后即可使用。`,
    'command-name-taken': ({ path }) => `${path} 已存在，未作改动。`,
    'login-item-needs-installed-app': () => '在 macOS 上，只有已安装的应用才能在登录时启动。',
    'login-item-needs-approval': () => '请在“系统设置”的“登录项”中允许 Agent Island。',
    'login-item-not-in-demo': () => '演示模式不会改动你的登录项。',
    'shortcut-not-keys': ({ keys }) => `“${keys}”不是有效的组合键。`,
    'shortcut-taken': ({ keys }) => `${keys} 已被其他应用占用，或当前桌面不支持快捷键。`,
    'no-sound-player': ({ tried }) => `无法播放声音。已尝试 ${list(tried)}。`,
  },
  trialNotification: '提醒就是这个样子。',
});

const remote = ({ say, number }: Format): Catalogue['remote'] => ({
  connecting: '正在连接…',
  connected: (sessions) => `已连接 · ${number(sessions)} 个会话`,
  messages: {
    disconnected: ({ cause }) => `已断开。${say(cause)}`,
    'host-key-changed': ({ host }) => `它的主机密钥已变更。请在终端里运行“ssh ${host}”查看警告。`,
    'host-key-unknown': ({ host }) => `它的主机密钥未知。请在终端里运行一次“ssh ${host}”，并核对密钥。`,
    'host-refused-key': ({ host }) => `它拒绝了你的密钥。“ssh ${host}”必须无需交互就能登录，请把密钥加入 ssh-agent。`,
    'host-lacks-command': ({ command }) => `那里找不到“${command}”或 Node。请安装，或为该主机填写完整命令。`,
    'connection-closed': () => '连接已关闭。',
    'host-silent': () => '它不再响应。',
    'host-floods': ({ megabytes }) => `它发送了超过 ${number(megabytes)} MB 的数据，其中没有有效的快照。`,
    'was-asleep': () => '这台电脑刚才处于睡眠状态。',
    'host-sessions-skipped': ({ count, most }) =>
      `已跳过 ${number(count)} 个会话：此版本无法识别，或排在前 ${number(most)} 个之后`,
    'host-not-in-settings': ({ host }) => `${host} 不在你的 SSH 主机中。`,
    'wsl-link-closed': () => '通过 wsl.exe 建立的连接已关闭。',
    'wsl-stopped': () => '它已停止。',
    'wsl-unreadable': ({ cause }) => `无法读取它的文件：${say(cause)}`,
    'wsl-files-only': () => '状态读取自它的文件。在其中安装 agent-island 后，可获得准确的状态并使用触发器。',
    'read-from-files': () => '读取自文件，可能察觉不到退出或请求',
  },
});

const episode = ({ clock, duration, hours, number }: Format): Catalogue['report']['episode'] => ({
  join: (sentences) => sentences.join(''),
  worked: (time) => `工作了${hours(time)}。`,
  waited: (time) => `等你回答用了${hours(time)}。`,
  resumed: ({ at, within }) => `${clock(at, within)}恢复。`,
  resumedFromLimit: (stop, { at, within }) => `${clock(stop, within)}达到用量限额，${clock(at, within)}恢复。`,
  resumedFromError: (stop, { at, within }) => `${clock(stop, within)}出错，${clock(at, within)}恢复。`,
  resumedOften: (stops, lost, { at, within }) =>
    `停止了 ${number(stops)} 次，共损失${hours(lost)}，最后一次在${clock(at, within)}恢复。`,
  limited: ({ at, within }) => `${clock(at, within)}达到用量限额。`,
  limitedUntil: ({ at, within }, resetsAt) => `${clock(at, within)}达到用量限额，将于${clock(resetsAt, within)}重置。`,
  limitLifted: ({ at, within }, resetsAt) => `${clock(at, within)}达到用量限额，已于${clock(resetsAt, within)}解除。`,
  failed: ({ at, within }) => `${clock(at, within)}因出错而停止。`,
  failedWith: ({ at, within }, cause) => `${clock(at, within)}因出错而停止（${cause}）。`,
  asked: ({ at, within }) => `${clock(at, within)}请你回答。`,
  askedAgo: ({ at, within }, ago) => `${clock(at, within)}（${duration(ago)}前）请你回答。`,
  cutOff: ({ at, within }) => `${clock(at, within)}在一轮中途停止了输出。`,
  crashed: ({ at, within }) => `它的 CLI 在一轮中途退出了，最后一次输出是在${clock(at, within)}。`,
  done: ({ at, within }) => `${clock(at, within)}交还了控制权。`,
  doneAgo: ({ at, within }, ago) => `${clock(at, within)}（${duration(ago)}前）交还了控制权。`,
  interrupted: ({ at, within }) => `${clock(at, within)}被中断。`,
  isWorking: '目前仍在工作。',
  wasWorking: ({ at, within }) => `${clock(at, within)}时仍在工作。`,
});

function report(f: Format): Catalogue['report'] {
  const { clock, day, dollars, hours, number, roughly, timeOfDay } = f;
  const span = (from: number, to: number): string => `${timeOfDay(from)}至${timeOfDay(to)}（${hours(to - from)}）`;
  return {
    messages: { 'report-failed': () => '无法生成报告' },

    windowTitle: 'Agent Island 今天',
    today: '今天',
    yesterday: '昨天',
    lastDays: (days) => `最近 ${number(days)} 天`,
    dates: (from, to, now) => `${day(from, now)}至${day(to, now)}`,
    earlier: '更早',
    later: '更晚',
    period: '时间范围',
    periodOf: (days) => `${number(days)} 天`,
    reading: '正在读取会话记录',
    readingOnce: '正在读取会话记录。下次只会读取新增的部分。',
    nothingToday: '今天还没有会话运行过',
    nothingThen: '没有会话运行过',
    whatAppears: '智能体的会话会显示在这里，并附上工作、等待和损失的时间。',
    showAll: (items) => `显示全部 ${number(items)} 项`,
    showFewer: '收起',
    untitled: '未命名会话',

    figures: { working: '智能体工作时间', waiting: '等你处理', stopped: '因限额和出错损失' },
    meanings: {
      working: '至少有一个智能体在工作的实际时长。',
      waiting: '各个会话等你处理的时间之和。',
      stopped: '各个会话因限额或出错而停止的时间之和。',
    },
    mayHoldApprovals: '可能包含等待审批的时间',
    overAllSessions: (time) => `所有会话合计${hours(time)}`,
    withNothingAtWork: (time) => `其中${hours(time)}没有任何智能体在工作`,
    units: { day: '天', hour: '小时', minute: '分钟', second: '秒' },

    timeline: '时间线',
    activities: { working: '工作', waiting: '等你处理', stopped: '停止' },
    times: (time) => `工作${hours(time.working)}，等你处理${hours(time.waiting)}，停止${hours(time.stopped)}`,
    stretch: {
      working: (from, to) => `工作：${span(from, to)}`,
      waiting: (from, to) => `等你处理：${span(from, to)}`,
      stopped: (from, to) => `停止：${span(from, to)}`,
    },
    marks: { limited: '用量限额', error: '出错', resumed: '恢复' },
    markAt: {
      limited: (at) => `${timeOfDay(at)}达到用量限额`,
      error: (at) => `${timeOfDay(at)}出错`,
      resumed: (at) => `${timeOfDay(at)}恢复`,
    },
    limitUntil: (at, resetsAt) => `${timeOfDay(at)}达到用量限额 · ${clock(resetsAt, at)}重置`,

    whatHappened: '经过',
    sinceYouLeft: (from, now) => `自你${clock(from, now)}离开以来`,
    whileAway: (from, to) => `你离开期间（${clock(from, to)}至${clock(to, from)}）`,
    episode: episode(f),

    groupBy: 'token 分组方式',
    groupings: { model: '模型', project: '项目', session: '会话', day: '日期' },
    columns: { input: '输入', output: '输出', cacheWrite: '缓存写入', cacheRead: '缓存读取' },
    price: 'API 价格',
    noFolder: '无文件夹',
    unpriced: '无定价',
    underACent: () => `<${dollars(0.01)}`,
    total: (tokens, cost) => `${roughly(tokens)} token · 按 API 价格计 ${cost}`,
    unpricedTotal: (tokens) => `${roughly(tokens)} token · 无定价`,
    notABill: '这是这些 token 按 API 价格折算的费用，并非你的账单。',
    leftOut: (tokens) => `有 ${roughly(tokens)} token 来自单价未知的模型，未计入费用。你可以在设置中填写单价。`,
  };
}

const sessions = ({ clock, duration, list, number }: Format): Catalogue['sessions'] => ({
  untitled: '新会话',
  reasons: {
    thinking: '思考中',
    tool: '执行中',
    subagents: '子智能体工作中',
    done: '轮到你了',
    approval: '需要审批',
    question: '向你提问',
    interrupted: '已中断',
    silent: '没有输出',
    limited: '达到用量限额',
    error: '因出错而停止',
    crashed: '中途退出',
    new: '就绪',
    closed: '已关闭',
  },
  autoContinue: {
    armed: '会自行继续',
    cancelled: '已取消自动继续',
    'needs-enter': '按 Enter 继续',
    'gave-up': '不会自行继续',
  },
  resetUnknown: '重置时间未知',
  resetsAt: (time, now) => `${clock(time, now)}重置`,
  liftedAt: (time, now) => `已于${clock(time, now)}解除`,
  silentFor: (time) => `已有${duration(time)}没有输出`,
  shellsRunning: (shells) => `${number(shells)} 个 shell 仍在运行`,
  subagentsAtWork: (names) => `工作中：${list(names)}`,
  wakesAt: (time, now) => `将于${clock(time, now)}唤醒`,
  messages: {
    'ended-without-answer': () => '本轮已结束，但没有回复',
    'wound-up-early': () => '接近限额，已提前收尾',
    'token-budget-spent': () => 'token 预算已用完',
    'turn-limit-reached': () => '已达到轮数上限',
    'plan-offered': () => '提出了一份计划，请到终端里确认',
    'stopped-by-hook': () => '被 hook 停止',
    suspended: () => '已挂起。在它的终端里运行 fg 即可继续',
    'thread-ended': ({ status }) => `它的线程已结束，状态为 ${status}`,
  },
});

const settingsMessages = ({ say, number, list, providerName }: Format): Catalogue['settings']['messages'] => ({
  'bad-value': ({ key }) => `${setting(key)}的值无法被此版本识别`,
  'must-be-flag': ({ key }) => `${setting(key)}必须是 true 或 false`,
  'must-be-text': ({ key }) => `${setting(key)}必须是文本`,
  'text-too-long': ({ key, most }) => `${setting(key)}不能超过 ${number(most)} 个字符`,
  'must-be-group': ({ key }) => `${setting(key)}必须是一组设置`,
  'must-be-list': ({ key }) => `${setting(key)}必须是列表`,
  'list-too-long': ({ key, most }) => `${setting(key)}不能超过 ${number(most)} 项`,
  'must-be-one-of': ({ key, values }) => `${setting(key)}必须是以下值之一：${list(values.map(String))}`,
  'must-be-seconds': ({ key, least, most }) =>
    `${setting(key)}必须是 ${number(least)} 到 ${number(most)} 的秒数，或 90m、2h 这样的时长`,
  'must-be-time': ({ key }) => `${setting(key)}必须是 22:00 或 10pm 这样的时间`,
  'must-be-moment': ({ key }) => `${setting(key)}必须是 ISO 8601 时间或 null`,
  'must-be-full-path': ({ key }) => `${setting(key)}必须是绝对路径`,
  'must-be-shortcut': ({ key }) => `${setting(key)}必须是 Alt+Shift+I 这样的组合键，或留空`,
  'shortcut-in-use': ({ key }) =>
    `${setting(key)}会使其他应用都无法使用这组按键。请加上 Alt 或 Shift，例如 Alt+Shift+I`,
  'must-be-ssh-name': ({ key }) =>
    `${setting(key)}必须是 ssh 接受的名称，例如 user@server，且不能带选项。要指定端口，请写成 ssh://server:2222`,
  'must-be-one-line': ({ key }) => `${setting(key)}只能有一行`,
  'must-be-address': ({ key }) => `${setting(key)}必须是 http 或 https 地址，或留空`,
  'must-be-token': ({ key }) => `${setting(key)}只能包含可打印的 ASCII 字符，且不能有空格`,
  'must-be-price': ({ key }) => `${setting(key)}必须是每百万 token 的美元价格，例如 3 或 0.25`,
  'must-have': ({ key, fields }) => `${setting(key)}必须包含这些字段：${list([...fields])}`,
  'unknown-key': ({ key }) => `${key} 不是有效的设置项`,
  'value-ignored': ({ cause }) => `${say(cause)}，因此使用默认值`,
  'entry-ignored': ({ cause }) => `${say(cause)}，因此未使用该项`,
  'not-json': () => '它不是有效的 UTF-8 JSON，已忽略',
  'not-json-at': ({ line }) => `已忽略，因为它不是有效的 UTF-8 JSON。错误在第 ${line} 行，或上一行的末尾`,
  'file-damaged': () => '它不是有效的 UTF-8 JSON。请修复或移走它',
  'keeps-changing': () => '另一个程序在不断修改它',
  'from-newer-release': ({ path }) => `${path} 来自更新版本的 Agent Island，升级后才能修改`,
  'settings-set-aside': () => '设置文件不是有效的 JSON，已移到此处，现在使用默认设置',
  'folder-watched-already': () => '该文件夹已在监视中。',
  'folder-of-another-agent': ({ provider }) => `该文件夹属于 ${providerName(provider)}，请添加到它的名下。`,
  'triggers-and-pushes-off': () => '触发器和推送已停用',
});

const settings = (f: Format): Catalogue['settings'] => ({
  windowTitle: 'Agent Island 设置',
  sectionList: '设置分类',
  add: '添加',
  remove: (name) => `移除 ${name}`,
  preview: (label) => `试听：${label}`,
  units: {
    seconds: {
      name: '秒',
      field: (label) => `${label}（秒）`,
      range: (least, most) => `请输入 ${f.number(least)} 到 ${f.number(most)} 秒，或 2m 这样的时长。`,
    },
    minutes: {
      name: '分钟',
      field: (label) => `${label}（分钟）`,
      range: (least, most) => `请输入 ${f.number(least)} 到 ${f.number(most)} 分钟，或 90s、2h 这样的时长。`,
    },
  },
  general: {
    title: '通用',
    language: '语言',
    automatic: '自动',
    always: '始终显示',
    off: '关闭',
    launchAtLogin: '登录时启动',
    shortcut: '快捷键',
    shortcutHint: '在任何应用中打开面板。',
    recordShortcut: '录制快捷键',
    removeShortcut: '移除快捷键',
    pressKeys: '请按下组合键…',
    island: '灵动岛',
    islandHint: '屏幕顶部的胶囊。选“自动”时，仅在有刘海且有智能体活动时显示。',
    command: '命令行',
    commandHint: '把 agent-island 命令添加到终端。',
    installCommand: '安装命令',
    install: '安装',
    sounds: '声音',
    soundsNote: '锁屏时不会发出声音。',
    beep: '会话卡住时播放警示音',
    chime: '轮到你时播放提示音',
  },
  alerts: {
    title: '提醒',
    yourTurn: '轮到你时',
    stalled: '会话卡住时',
    headless: '无头运行停止或等待时',
    showDetail: '显示标题、命令、提问和回复',
    detailHint: '通知可能会显示在锁屏上。',
    remindAfter: '审批未处理多久后再次提醒',
    quiet: '免打扰',
    pause: '暂停',
    resume: '恢复提醒',
    pauseForHour: '暂停 1 小时',
    quietHours: '免打扰时段',
    quietEnds: { from: '免打扰开始时间', to: '免打扰结束时间' },
    muted: '已静音',
    mutedNote: '静音的会话仍会显示在面板和图标中。可在会话所在的行将它静音。',
    earlierSession: '一个较早的会话',
    mute: (name) => `将 ${name} 静音`,
    unmute: '取消静音',
    unmuteOne: (name) => `取消静音：${name}`,
    muteFolder: '将文件夹静音',
    choose: '选择…',
    chooseFolder: '选择要静音的文件夹',
  },
  folders: {
    title: '文件夹',
    watching: '监视中',
    notThere: '尚不存在',
    labelFor: (path) => `${path} 的标签`,
    labelHint: '标签，如“工作”',
    anotherAccount: '其他账号',
    accountHint: '它的会话和用量会带上你设置的标签。',
    add: '添加文件夹…',
    addFor: (agent) => `为 ${agent} 添加文件夹`,
    choose: (agent) => `选择 ${agent} 的文件夹`,
  },
  hosts: {
    title: '主机',
    tryAgain: (host) => `重新连接 ${host}`,
    commandOn: (host) => `${host} 上的命令`,
    commandHint: '自定义命令（可选）',
    add: '添加主机',
    addHint: '即你在 ssh 后面输入的内容。',
    hostToAdd: '要添加的主机',
    sshNote: '每台主机都需要安装 agent-island，并能用密钥免交互登录。它的触发器由那里的 agent-island daemon 执行。',
    followWsl: '跟踪运行中的发行版',
    wslHint: '仅限 Windows。不会启动已停止的发行版。',
  },
  phone: {
    title: '手机',
    sendTo: '发送到',
    webhook: 'JSON webhook',
    address: '地址',
    noAddress: '填写地址后才会推送。',
    token: '访问令牌',
    tokenHint: '仅在服务器要求时填写',
    ntfyNote: '请在 ntfy 应用中订阅同一个主题。任何知道主题名称的人都能读到推送。',
    tryIt: '测试',
    tryHint: '立即发送一条，免打扰时段也会发送。',
    sendTest: '发送测试推送',
    sending: '正在发送…',
    sent: '已发送，你的手机现在应该收到了。',
    notSaved: '上面输入的内容未能保存，因此没有发送。',
    mutesApply: '静音和免打扰时段对推送同样有效。',
    awayAfter: '离开多久后开始推送',
    awayHint: '锁屏后立即视为离开。',
    showDetail: '发送标题、命令和提问',
    detailHint: '否则只发送智能体、项目名称和原因。',
  },
  advanced: {
    title: '高级',
    thresholdsTitle: '阈值',
    startOver: '还原',
    restore: '还原为默认值',
    thresholds: {
      stallAfterSeconds: { label: '卡住判定时间', hint: '一轮中超过这么久没有输出，即视为卡住。' },
      commandAllowanceSeconds: { label: '命令宽限时间', hint: '在这段时间内，执行中的命令算作有活动。' },
      stallCapSeconds: { label: '卡住状态保留时间', hint: '超过这么久后，不再显示为卡住。' },
      needsYouCapSeconds: { label: '待处理状态保留时间', hint: '一轮结束这么久后不再提示。请求则会一直保留。' },
      attentionWindowSeconds: { label: '关注时间范围', hint: '更早的会话记录不会引发提醒。' },
      activeWindowSeconds: { label: '活跃时间范围', hint: '这段时间内有写入，即视为会话在工作。' },
      pollSeconds: { label: '轮询间隔', hint: '文件事件遗漏时的兜底检查。' },
    },
  },
  prices: {
    title: '价格',
    note: '单位为美元/百万 token。“今天”窗口会用它们代替官方定价。缓存单价留空时按输入单价计算。',
    add: '添加模型单价',
    model: '模型',
    input: '输入',
    output: '输出',
    cacheRead: '缓存读取',
    cacheWrite: '缓存写入',
  },
  messages: settingsMessages(f),
});

const chinese: Language = (format) => ({
  answers: answers(format),
  app: app(format),
  autoResume: autoResume(format),
  common: common(format),
  jump: jump(format),
  platform: platform(format),
  remote: remote(format),
  report: report(format),
  sessions: sessions(format),
  settings: settings(format),
});

export default chinese;
