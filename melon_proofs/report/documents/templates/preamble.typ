#set page(paper: "a4", margin: (x: 2cm, y: 1.8cm), numbering: "1")
#set text(font: ("Libertinus Serif", "Noto Serif SC"), size: 10pt)
#set par(leading: 0.68em, spacing: 0.85em)
#set table(stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(200) }), inset: (x: 6pt, y: 4pt))
#show table: set text(size: 9.5pt)
#show table.cell.where(y: 0): strong
#show math.equation: set text(font: ("New Computer Modern Math", "Noto Serif SC"))
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds") // or tall inline math overlaps its neighbours
#show raw: set text(font: ("DejaVu Sans Mono", "Noto Sans SC"))
// The Chinese fonts have no bold, so the sans-serif one stands in for it.
#show heading: set text(font: ("Libertinus Serif", "Noto Sans SC"))
#show strong: set text(font: ("Libertinus Serif", "Noto Sans SC"))
#show heading: set block(above: 1.3em, below: 0.75em)
#show heading.where(level: 1): set text(size: 17pt)
#show link: set text(fill: rgb("17643a"))

#let colours = (proved: rgb("17643a"), tested: rgb("0b5cad"), refuted: rgb("b4232c"), given: luma(110), suspect: rgb("b44a00"))
#let colour(verdict) = if verdict == none { luma(200) } else { colours.at(verdict, default: rgb("855b00")) }

#let badge(verdict, label) = {
  let filled = verdict in ("refuted", "suspect")
  box(
    stroke: 0.5pt + colour(verdict), fill: if filled { colour(verdict) }, radius: 1em, inset: (x: 0.45em), outset: (y: 0.25em),
    text(fill: if filled { white } else { colour(verdict) }, size: 8pt, strong(label)),
  )
}

// Shrinks what cannot wrap, and would run off the page.
#let fit(body, width) = {
  let natural = measure(body).width
  if natural > width { scale(width / natural * 100%, reflow: true, body) } else { body }
}

#let formula(whole, ..pieces) = pad(left: 1.5em, y: 0.1em, layout(size => {
  let parts = if measure(whole).width <= size.width - 20pt { (whole,) } else { pieces.pos() }
  par(hanging-indent: 1.5em, parts.map(part => box(fit(part, size.width - 20pt))).join(sym.zws))
}))

#let judged(body, ..marks) = block(grid(
  columns: (1fr, auto), gutter: 0.6em, align: horizon, body, stack(spacing: 0.8em, ..marks),
))

#let faint(body) = block(text(size: 8.5pt, fill: luma(90), body))

#let aside(body) = linebreak() + text(size: 8pt, fill: luma(90), body)

#let quoted(body) = block(width: 100%, stroke: (left: 2pt + luma(200)), inset: (left: 9pt, y: 3pt), body)

#let boxed(body) = layout(size => block(
  width: 100%, stroke: 0.5pt + luma(200), radius: 3pt, inset: 7pt, breakable: measure(body, width: size.width).height > 6cm, body,
))

#let grid-of(columns, ..cells) = layout(size => {
  let body = table(columns: columns, align: left + horizon, ..cells)
  if columns > 6 and measure(body).height < size.height * 0.8 { fit(body, size.width) } else { body }
})

#let item(verdict, label, why, mark, body) = block(
  width: 100%, stroke: (left: 2pt + colour(verdict)), inset: (left: 9pt, y: 3pt),
  { block(sticky: true, grid(columns: (1fr, auto), gutter: 0.6em, if label == "" { why } else [#strong(label) #why], mark)); body },
)

#let command(line) = block(width: 100%, fill: luma(245), inset: 5pt, radius: 3pt, raw(line))

#let picture(path, caption) = block(breakable: false, width: 100%, align(center, {
  layout(size => fit(image(path), size.width * 0.6))
  text(size: 9.5pt, fill: luma(70), caption)
}))
