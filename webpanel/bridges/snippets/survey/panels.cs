// UI Toolkit's runtime panels on the screen. An element is no object, so its row names its document, and then itself.
System.Collections.Generic.IEnumerable<string> FindOnPanels(
    System.Collections.Generic.List<(float[] order, string use, System.Text.StringBuilder row)> widgets, UnityEngine.Rect window, int width, int height)
{
    var waiting = new System.Collections.Generic.Stack<(object, UnityEngine.Rect, System.Text.StringBuilder, bool)>();
    foreach (var typeName in new[] { "UnityEngine.UIElements.UIDocument", "UnityEngine.UIElements.PanelRenderer" })
    foreach (var document in ActiveComponents(typeName))
    {
        object settings = Read(document, "panelSettings"), root = Read(document, "rootVisualElement");
        // A nested document is part of its parent's tree.
        if (Read(document, "enabled") is false || Read(document, "parentUI") as UnityEngine.Object != null) continue;
        if (Read(settings, "targetTexture") as UnityEngine.Object != null || Number(settings, "targetDisplay") != 0) continue;
        if (Read(settings, "renderMode")?.ToString() == "WorldSpace") continue;
        // A panel has units of its own, and its tree fills the screen.
        if (!(Read(Read(root, "panel", "visualTree"), "worldBound") is UnityEngine.Rect screen) || !Shows(screen)) continue;
        float across = width / (screen.xMax - screen.xMin), down = height / (screen.yMax - screen.yMin);
        var order = new float[] { 1, 0, Number(settings, "sortingOrder"), Number(document, "sortingOrder") };
        var namesakes = new System.Collections.Generic.Dictionary<string, int>();

        waiting.Push((root, window, null, false));
        while (waiting.Count > 0)
        {
            yield return null;
            var (element, clip, control, secret) = waiting.Pop();
            if (document == null || Read(element, "resolvedStyle", "display")?.ToString() == "None") continue;
            // Unlike uGUI's, a password field's label holds the password itself.
            secret |= Read(element, "isPasswordField") is true || Read(element, "resolvedStyle", "opacity") is 0f;
            bool isLabel = Is(element, "UnityEngine.UIElements.TextElement"), scrolls = Is(element, "UnityEngine.UIElements.ScrollView");
            bool isButton = Is(element, "UnityEngine.UIElements.Button") && Read(element, "pickingMode")?.ToString() != "Ignore";
            bool isControl = isButton || Is(element, "UnityEngine.UIElements.BaseField`1");
            if ((isControl || isLabel || scrolls) && Read(element, "visible") is true && Read(element, "worldBound") is UnityEngine.Rect bound)
            {
                var area = Overlap(UnityEngine.Rect.MinMaxRect(bound.xMin * across, bound.yMin * down, bound.xMax * across, bound.yMax * down), clip);
                if (scrolls) clip = area;
                string name = Read(element, "name") is string given && given != "" ? given : element.GetType().Name;
                namesakes.TryGetValue(name, out int before);
                namesakes[name] = before + 1;
                if (before > 0) name = string.Format(plain, "{0} ({1})", name, before + 1);
                bool drags = Is(element, "UnityEngine.UIElements.BaseSlider`1") || Is(element, "UnityEngine.UIElements.MinMaxSlider");
                if (isControl && Read(element, "enabledInHierarchy") is true)
                    control = Shows(area) ? AddWidget(widgets, order, area, drags ? "drag" : "click", document.transform, name) : null;
                if (isLabel && !secret) AddLabel(widgets, order, area, element, document.transform, name, control);
            }
            var children = new System.Collections.Generic.Stack<object>();
            if (Read(element, "hierarchy", "Children") is System.Collections.IEnumerable inside)
                foreach (var child in inside) children.Push(child);
            foreach (var child in children) waiting.Push((child, clip, control, secret));
        }
    }
}
