// webpanel text_field 1
// Types the text in Temp/webpanel-text.txt into the focused uGUI or TextMeshPro field, and deletes that file first.
// The answer is "text_field 1", at most one row of tab-separated fields, and "end". No row: no field has the focus.
//   taken  how many UTF-16 units the field took
string file = "Temp/webpanel-text.txt";
string text = System.IO.File.ReadAllText(file);
System.IO.File.Delete(file);
int typed = TypeIntoField(text);
if (typed < 0) return "text_field 1\nend";
return "text_field 1\ntaken\t" + typed.ToString(System.Globalization.CultureInfo.InvariantCulture) + "\nend";
