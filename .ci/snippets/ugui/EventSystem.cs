// uGUI's events.
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.EventSystems
{
    public interface IEventSystemHandler { }
    public interface ISelectHandler : IEventSystemHandler { }
    public interface IPointerEnterHandler : IEventSystemHandler { void OnPointerEnter(PointerEventData eventData); }
    public interface IPointerExitHandler : IEventSystemHandler { void OnPointerExit(PointerEventData eventData); }
    public interface IPointerDownHandler : IEventSystemHandler { void OnPointerDown(PointerEventData eventData); }
    public interface IPointerUpHandler : IEventSystemHandler { void OnPointerUp(PointerEventData eventData); }
    public interface IPointerClickHandler : IEventSystemHandler { void OnPointerClick(PointerEventData eventData); }
    public interface IInitializePotentialDragHandler : IEventSystemHandler { void OnInitializePotentialDrag(PointerEventData eventData); }
    public interface IBeginDragHandler : IEventSystemHandler { void OnBeginDrag(PointerEventData eventData); }
    public interface IDragHandler : IEventSystemHandler { void OnDrag(PointerEventData eventData); }
    public interface IEndDragHandler : IEventSystemHandler { void OnEndDrag(PointerEventData eventData); }
    public interface IDropHandler : IEventSystemHandler { void OnDrop(PointerEventData eventData); }
    public interface IScrollHandler : IEventSystemHandler { void OnScroll(PointerEventData eventData); }

    public partial class BaseInputModule : MonoBehaviour { }
    public partial class StandaloneInputModule : BaseInputModule { }
    public partial struct RaycastResult { public GameObject gameObject { get; set; } }
    public partial class BaseEventData { }
    public partial class PointerEventData : BaseEventData
    {
        public enum InputButton { Left, Right, Middle }
        public PointerEventData(EventSystem eventSystem) { }
        public int pointerId { get; set; }
        public int clickCount { get; set; }
        public float clickTime { get; set; }
        public InputButton button { get; set; }
        public Vector2 position { get; set; }
        public Vector2 pressPosition { get; set; }
        public Vector2 delta { get; set; }
        public Vector2 scrollDelta { get; set; }
        public bool eligibleForClick { get; set; }
        public bool useDragThreshold { get; set; }
        public bool dragging { get; set; }
        public RaycastResult pointerCurrentRaycast { get; set; }
        public RaycastResult pointerPressRaycast { get; set; }
        public GameObject pointerEnter { get; set; }
        public GameObject pointerPress { get; set; }
        public GameObject rawPointerPress { get; set; }
        public GameObject pointerClick { get; set; }
        public GameObject pointerDrag { get; set; }
    }

    public partial class EventSystem : MonoBehaviour
    {
        public static EventSystem current { get; set; }
        public BaseInputModule currentInputModule { get; set; }
        public GameObject currentSelectedGameObject { get; private set; }
        public int pixelDragThreshold => 10;
        public void SetSelectedGameObject(GameObject selected, BaseEventData pointer) => currentSelectedGameObject = selected;

        // In fractions of the screen.
        public readonly Dictionary<GameObject, Rect> FakeAreas = new Dictionary<GameObject, Rect>();

        public void RaycastAll(PointerEventData eventData, List<RaycastResult> raycastResults)
        {
            raycastResults.Clear();
            // Outside the game loop, the screen is some other window.
            if (!FakeInCoroutine && (eventData.position.x > 300 || eventData.position.y > 200)) return;
            var point = new Vector3(eventData.position.x / Screen.width, eventData.position.y / Screen.height, 0);
            raycastResults.AddRange(FakeAreas.Where(area => area.Value.Contains(point)).Select(area => new RaycastResult { gameObject = area.Key }));
        }
    }

    public static partial class ExecuteEvents
    {
        public delegate void EventFunction<T1>(T1 handler, BaseEventData eventData);
        public static EventFunction<IPointerEnterHandler> pointerEnterHandler => (handler, data) => handler.OnPointerEnter((PointerEventData)data);
        public static EventFunction<IPointerExitHandler> pointerExitHandler => (handler, data) => handler.OnPointerExit((PointerEventData)data);
        public static EventFunction<IPointerDownHandler> pointerDownHandler => (handler, data) => handler.OnPointerDown((PointerEventData)data);
        public static EventFunction<IPointerUpHandler> pointerUpHandler => (handler, data) => handler.OnPointerUp((PointerEventData)data);
        public static EventFunction<IPointerClickHandler> pointerClickHandler => (handler, data) => handler.OnPointerClick((PointerEventData)data);
        public static EventFunction<IInitializePotentialDragHandler> initializePotentialDrag => (handler, data) => handler.OnInitializePotentialDrag((PointerEventData)data);
        public static EventFunction<IBeginDragHandler> beginDragHandler => (handler, data) => handler.OnBeginDrag((PointerEventData)data);
        public static EventFunction<IDragHandler> dragHandler => (handler, data) => handler.OnDrag((PointerEventData)data);
        public static EventFunction<IEndDragHandler> endDragHandler => (handler, data) => handler.OnEndDrag((PointerEventData)data);
        public static EventFunction<IDropHandler> dropHandler => (handler, data) => handler.OnDrop((PointerEventData)data);
        public static EventFunction<IScrollHandler> scrollHandler => (handler, data) => handler.OnScroll((PointerEventData)data);

        static List<T> HandlersOn<T>(GameObject target) => FakeEditor.OnMain(Resources.FindObjectsOfTypeAll<Behaviour>())
            .Where(part => target != null && part.gameObject == target).OfType<T>().ToList();

        public static bool Execute<T>(GameObject target, BaseEventData eventData, EventFunction<T> functor) where T : IEventSystemHandler
        {
            var handlers = HandlersOn<T>(target);
            handlers.ForEach(handler => functor(handler, eventData));
            return handlers.Count > 0;
        }

        public static GameObject GetEventHandler<T>(GameObject root) where T : IEventSystemHandler =>
            root == null || HandlersOn<T>(root).Count > 0 ? root : GetEventHandler<T>(root.transform.parent?.gameObject);

        public static GameObject ExecuteHierarchy<T>(GameObject root, BaseEventData eventData, EventFunction<T> callbackFunction) where T : IEventSystemHandler
        {
            var target = GetEventHandler<T>(root);
            Execute(target, eventData, callbackFunction);
            return target;
        }
    }
}
