import { Pane, type TpPluginBundle } from 'tweakpane';

/** Tweakpane adds its CSS in a <style> element, which a strict Content Security Policy blocks. This one adopts it. */
export class StrictPane extends Pane {
  override registerPlugin({ css, ...bundle }: TpPluginBundle): void {
    if (css) {
      const sheet = new CSSStyleSheet();
      // In a layer, it yields to the page's own rules.
      sheet.replaceSync(`@layer tweakpane { ${css} }`);
      document.adoptedStyleSheets.push(sheet);
    }
    super.registerPlugin(bundle as TpPluginBundle);
  }
}
