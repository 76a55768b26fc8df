for (const cause of JSON.parse(document.getElementById("data")?.textContent ?? "[]")) {
  const item = document.createElement("li");
  item.textContent = `${cause.decoder} ${cause.title} (${cause.witness})`;
  document.querySelector("ol")?.append(item);
}
