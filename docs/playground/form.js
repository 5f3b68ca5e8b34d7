// A form made from rules_schema(). It knows JSON Schema, and no rule of the game.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children); // as text, never as HTML
  return made;
}

/** Each control gives its `node`, `read()` for its value and, if it can, `explain()`. */
function control(name, schema, value) {
  if (schema.anyOf?.some((each) => each.properties)) return either(name, schema.anyOf, value);
  if (schema.properties) return group(schema, value);
  if (schema.type === "boolean") {
    const node = element("input", { name, type: "checkbox", checked: value });
    return { node, read: () => node.checked };
  }
  const choices = schema.oneOf ?? schema.enum?.map((each) => ({ const: each, title: each }));
  if (choices) {
    const node = element("select", { name }, ...choices.map((each) => new Option(each.title, each.const)));
    node.value = value;
    return { node, read: () => node.value, explain: () => choices[node.selectedIndex]?.description };
  }
  const node = element("input", { name, value: [value ?? []].flat().join(" "), autocomplete: "off" });
  node.placeholder = schema.anyOf?.find((each) => each.type === "null").title ?? ""; // what an empty box means
  const asList = () => node.value.split(/[\s,]+/).filter(Boolean);
  return { node, read: () => (schema.items && node.value.trim() ? asList() : node.value.trim()) };
}

function either(name, options, value) {
  const select = element("select", { name }, ...options.map((each) => new Option(each.title)));
  select.selectedIndex = options.findIndex((each) => each.properties?.kind.default === value?.kind);
  const inside = element("div");
  let chosen;
  function fill(values) {
    const option = options[select.selectedIndex];
    chosen = option.properties && group(option, values);
    inside.replaceChildren(chosen?.node ?? "");
  }
  select.addEventListener("input", () => fill({}));
  fill(value);
  return { node: select, below: inside, read: () => chosen?.read() ?? null, explain: () => options[select.selectedIndex].description };
}

/** The fields of an object. house.py gives each object its `order`. */
export function group({ properties, order }, values) {
  const node = element("div", { className: "fields" });
  const readers = order.map((name) => {
    const schema = properties[name];
    if (schema.enum?.length === 1) return [name, () => schema.default];
    const made = control(name, schema, name in values ? values[name] : schema.default);
    const help = element("small");
    const explain = () => (help.textContent = made.explain?.() ?? schema.description ?? "");
    const title = element(schema.properties ? "div" : "label", {}, schema.title, made.node);
    const field = element("div", { className: "field" }, title, help, made.below ?? "");
    field.dataset.field = name;
    field.classList.toggle("wide", Boolean(made.below || schema.properties || schema.items));
    field.addEventListener("input", explain);
    explain();
    node.append(field);
    return [name, made.read];
  });
  return { node, read: () => Object.fromEntries(readers.map(([name, read]) => [name, read()])) };
}
