// How an object is named in a row. Its instance id tells it from others on the same path.
// From 6000.5, naming GetInstanceID does not compile, and an id is a 64-bit EntityId.
var getId = typeof(UnityEngine.Object).GetMethod("GetInstanceID");
var retired = getId == null ? null : System.Attribute.GetCustomAttribute(getId, typeof(System.ObsoleteAttribute));
if (getId == null || (retired != null && ((System.ObsoleteAttribute)retired).IsError))
    getId = typeof(UnityEngine.Object).GetMethod("GetEntityId");
var idToNumber = getId?.ReturnType.GetMethod("ToULong", new System.Type[] { getId.ReturnType });

string Field(string words) => words.Replace('\t', ' ').Replace('\n', ' ').Replace('\r', ' ');

string IdOf(UnityEngine.Object thing)
{
    object id = getId?.Invoke(thing, null);
    if (idToNumber != null) id = unchecked((long)(ulong)idToNumber.Invoke(null, new object[] { id }));
    return id is int || id is long ? System.Convert.ToString(id, plain) : "";
}

string ObjectFields(UnityEngine.Transform leaf)
{
    string path = leaf.name;
    for (var above = leaf.parent; above != null; above = above.parent) path = above.name + "/" + path;
    return string.Format(plain, "{0}\t{1}\t{2}", Field(path), IdOf(leaf.gameObject), leaf.name.Split('/').Length - 1);
}
