// Tosses a coin that the constant skill weighs. Build it with: mcs -r:System.Runtime.Serialization Sim.cs
// The command is: mono Sim.exe
using System;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;

public class Content { public double skill; }
public class Request { public Content content; public long[] seeds; }
public class Result { public bool won; public double gold; }

static class Sim
{
    static void Main()
    {
        Content content = null;
        for (string line; (line = Console.ReadLine()) != null;)
        {
            var text = new MemoryStream(Encoding.UTF8.GetBytes(line));
            var request = (Request)new DataContractJsonSerializer(typeof(Request)).ReadObject(text);
            content = request.content ?? content;
            var tosses = request.seeds.Select(seed => new Random((int)(seed % int.MaxValue)).NextDouble());
            var results = tosses.Select(it => new Result { won = it < content.skill, gold = 10 * it }).ToArray();
            var answer = new MemoryStream();
            new DataContractJsonSerializer(typeof(Result[])).WriteObject(answer, results);
            Console.WriteLine(Encoding.UTF8.GetString(answer.ToArray()));
        }
    }
}
