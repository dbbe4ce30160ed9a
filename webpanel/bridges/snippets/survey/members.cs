// Only Unity's core module is named in the survey. The rest is known by name, as a project need not have it.
const System.Reflection.BindingFlags OwnMembers = System.Reflection.BindingFlags.Instance |
    System.Reflection.BindingFlags.Public | System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.DeclaredOnly;
var getters = new System.Collections.Generic.Dictionary<(System.Type, string), System.Reflection.MethodInfo>();
var ancestries = new System.Collections.Generic.Dictionary<System.Type, System.Collections.Generic.HashSet<string>>();
var namedTypes = new System.Collections.Generic.Dictionary<string, System.Type>();

System.Type TypeNamed(string name)
{
    if (namedTypes.TryGetValue(name, out var type)) return type;
    foreach (var assembly in System.AppDomain.CurrentDomain.GetAssemblies()) type = type ?? assembly.GetType(name);
    return namedTypes[name] = type;
}

// Unlike the FindObjects methods, this is obsolete in no version. It lists prefab assets too, which are never active.
System.Collections.Generic.IEnumerable<UnityEngine.Component> ActiveComponents(string typeName)
{
    if (TypeNamed(typeName) == null) yield break;
    foreach (UnityEngine.Component found in UnityEngine.Resources.FindObjectsOfTypeAll(TypeNamed(typeName)))
    {
        if (found == null || !found.gameObject.activeInHierarchy) continue;
        if (!UnityEditor.SceneManagement.EditorSceneManager.IsPreviewSceneObject(found)) yield return found;
    }
}

// Whether it has that class or interface.
bool Is(object thing, string typeName)
{
    if (!ancestries.TryGetValue(thing.GetType(), out var names))
    {
        ancestries[thing.GetType()] = names = new System.Collections.Generic.HashSet<string>();
        for (var type = thing.GetType(); type != null; type = type.BaseType) names.Add(type.Namespace + "." + type.Name);
        foreach (var type in thing.GetType().GetInterfaces()) names.Add(type.FullName);
    }
    return names.Contains(typeName);
}

// A property, or a method with no parameters.
System.Reflection.MethodInfo Getter(System.Type owner, string name)
{
    if (getters.TryGetValue((owner, name), out var getter)) return getter;
    for (var type = owner; type != null && getter == null; type = type.BaseType)
        getter = type.GetMethod("get_" + name, OwnMembers, null, System.Type.EmptyTypes, null)
            ?? type.GetMethod(name, OwnMembers, null, System.Type.EmptyTypes, null);
    return getters[(owner, name)] = getter;
}

// Null where this version of Unity has no such member. `inner` is a member of the first, which can be an interface.
object Read(object thing, string name, string inner = null)
{
    var getter = thing == null ? null : Getter(thing.GetType(), name);
    object value = getter?.Invoke(thing, null);
    return inner == null || value == null ? value : Getter(getter.ReturnType, inner)?.Invoke(value, null);
}

float Number(object thing, string name) => System.Convert.ToSingle(Read(thing, name));
