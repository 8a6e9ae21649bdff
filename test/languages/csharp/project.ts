// A small C# project for the incremental property test. The first content of each file is healthy.
export const project = {
  'csharp/App/App.csproj': ['<Project />', '<Project Sdk="x" />'],
  'csharp/App/Usings.cs': [
    'global using Shop.Model;',
    'global using Shop.Legacy;',
    'global using User = Shop.Model.Base;',
  ],
  'csharp/App/User.cs': [
    'namespace Shop.Model; public partial class User : Base { public string Name; }',
    'namespace Shop.Model; public partial class User { public string Title; }',
    'namespace Shop.Legacy; public class User : User { public int Name; }',
  ],
  'csharp/App/UserPart.cs': [
    'namespace Shop.Model { partial class User { public override void Run() { Name.Trim(); } } }',
    'namespace Shop.Model { partial class User { public void Run(int n) {} } }',
  ],
  'csharp/App/Base.cs': [
    'namespace Shop.Model; public class Base { public int Id; public virtual void Run() {} }',
    'namespace Shop.Model; public class Base : User { public long Id; }',
  ],
  'csharp/App/Extensions.cs': [
    'namespace Shop; static class E { public static User Same(this User u) => u; }',
    'namespace Shop; static class E { public static Base Same(this Base b) => b; }',
    'namespace Hidden; static class E { public static User Same(this User u) => u; }',
  ],
  'csharp/App/Main.cs': [
    'namespace Shop.Web; class P { void Main(List<User> all) { all.First(u => u.Id > 0).Same().Run(); _ = new User { Name = "" }; } }',
    'using Shop.Model; using A = Shop.Model.User; class P { void Main(A a) { a.Run(1); } }',
  ],
  'csharp/Tool/Tool.csproj': ['<Project />', '<Project Sdk="x" />'],
  'csharp/Tool/User.cs': [
    'namespace Shop.Model; class Tool { Base b; }',
    'namespace Shop.Model; partial class User { Base b; }',
  ],
};
