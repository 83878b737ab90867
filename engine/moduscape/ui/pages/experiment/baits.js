// A line for each bait, with a button for each of its findings. All text goes in as text.

export default function ({ data, parentElement, setTriggerValue }) {
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const button = (bait, { cluster, label, about, colour }) => {
    const onclick = () => setTriggerValue("picked", [cluster, bait]);
    const made = element("button", { title: about, onclick }, label);
    made.style.setProperty("--colour", colour);
    return made;
  };
  const list = parentElement.querySelector("dl");
  list.style.maxHeight = `${data.height}px`;
  list.replaceChildren(
    ...data.baits.flatMap(([bait, findings]) => [
      element("dt", { title: bait }, bait),
      element("dd", {}, ...findings.map((finding) => button(bait, finding))),
    ]),
  );
}
