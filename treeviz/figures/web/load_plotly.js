// Streamlit puts another version on `window.Plotly`, so ours is caught as it loads, once a page.
export function loadPlotly(url) {
  window.treevizPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.treevizPlotly;
}
