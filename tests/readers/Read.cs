// Fills an exported class from its JSON, by public fields as JsonUtility does, and prints the result as JSON.
using System;
using System.IO;
using System.Web.Script.Serialization;

static class Read
{
    static void Main(string[] arguments)
    {
        var serializer = new JavaScriptSerializer();
        var type = Type.GetType("Balance." + arguments[0], true);
        if (!type.IsSerializable) throw new Exception(type + " is not serializable");
        var filled = serializer.Deserialize(File.ReadAllText(arguments[1]), type);
        using (var output = new StreamWriter(Console.OpenStandardOutput())) output.Write(serializer.Serialize(filled));
    }
}
