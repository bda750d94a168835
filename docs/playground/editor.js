// The editor: CodeMirror, with this tab's draft in it and Python's findings at their lines.

import { $ } from "../assets/table/dom.js";
import { menu } from "./menu.js";
import { Draft, drafts } from "./kept.js";
import * as cm from "./runtime/codemirror.min.js";

const { tags } = cm;
const colour = (tag, name) => ({ tag, color: `var(--md-code-hl-${name}-color)` });
const COLOURS = cm.HighlightStyle.define([
  colour([tags.keyword, tags.bool, tags.null], "keyword"),
  colour(tags.string, "string"),
  colour(tags.number, "number"),
  colour(tags.comment, "comment"),
  colour([tags.function(tags.definition(tags.variableName)), tags.className], "function"),
]);
const EXTENSIONS = [
  cm.lineNumbers(),
  cm.lintGutter(),
  cm.history(),
  cm.python(),
  cm.indentUnit.of("    "),
  cm.indentOnInput(),
  cm.bracketMatching(),
  cm.syntaxHighlighting(COLOURS),
  cm.keymap.of([
    { key: "Mod-Enter", run: () => ($("run").click(), true) },
    cm.indentWithTab,
    ...cm.defaultKeymap,
    ...cm.historyKeymap,
  ]),
  cm.EditorView.contentAttributes.of({ id: "source", "aria-label": "Your variant, in Python" }),
];

export class Editor {
  #view = null;
  #marks = [];
  #draft = new Draft($("example").value);

  /** `onChange` is called whenever the text changes. */
  constructor(onChange) {
    this.onChange = onChange;
    this.#build();
    $("reset").onclick = () => this.open($("example").value);
    menu($("drafts"), drafts, label, ({ text, link }) => this.open(text, link));
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The choices of the link that brought the text, which waits with them for Run; or `null`. */
  get link() {
    return this.#draft.link;
  }

  /** Show other text. What was here stays among the drafts. */
  open(text, link = null) {
    this.#draft.leave(text, link);
    this.#build();
    if (link) this.#draft.save(this.text);
    this.onChange();
  }

  /** Make a link's code the reader's own, now that they have run it. */
  adopt() {
    this.#draft.save(this.text, null);
    this.#showLink();
  }

  /** Each text has an editor of its own, or undoing would bring a link's code back as one's own. */
  #build() {
    const save = ({ docChanged }) => docChanged && (this.#draft.save(this.text), this.onChange());
    this.#view?.destroy();
    this.#marks = [];
    this.#view = new cm.EditorView({
      doc: this.#draft.text,
      parent: $("code"),
      extensions: [EXTENSIONS, cm.EditorView.updateListener.of(save)],
    });
    this.#showLink();
  }

  #showLink() {
    $("linked").hidden = !this.link;
    $("check").disabled = $("playtest").disabled = Boolean(this.link);
  }

  clear() {
    this.#show([]);
  }

  /** Put words at a line, unless it no longer holds the code that they are about. */
  mark({ line, code, words }, severity) {
    const { doc } = this.#view.state;
    if (!line || line > doc.lines || doc.line(line).text !== code) return;
    const { from, to } = doc.line(line);
    const mark = { from: from + code.search(/\S|$/), to, severity, message: words };
    this.#show([...this.#marks.filter((m) => m.to <= doc.length && m.message !== words), mark]);
  }

  #show(marks) {
    this.#marks = marks;
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, marks));
  }
}

function label({ text, link, time }, all) {
  const isAmbiguous = all.filter((other) => title(other.text) === title(text)).length > 1;
  const when = isAmbiguous && time ? `, ${new Date(time).toLocaleString()}` : "";
  return `${title(text)}${when}${link ? " (from a link)" : ""}`;
}

function title(text) {
  return text.match(/(?:variant|base_game)\(["'](.+?)["']/)?.[1] ?? text.slice(0, 30);
}
