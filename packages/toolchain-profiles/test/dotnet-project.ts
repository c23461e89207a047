const sdkProject = (inner: string): string => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><UseAppHost>false</UseAppHost></PropertyGroup>
  ${inner}
</Project>`;

const OBJECT_MODEL = `<Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" Private="false" />`;

/** Each static method of a class named *Tests is a test, and one that is not supported is skipped. */
const ADAPTER = `using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

public static class Check {
  public static void Equal(int wanted, int got) { if (wanted != got) throw new Exception($"wanted {wanted}, got {got}"); }
}

[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor {
  const string Id = "executor://sample";
  public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger log, ITestCaseDiscoverySink sink) {}
  public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) {}
  public void Cancel() {}
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
    var filter = context.GetTestCaseFilter(new[] { "FullyQualifiedName" }, _ => null);
    foreach (var source in sources)
    foreach (var type in Assembly.LoadFrom(source).GetTypes().Where(each => each.Name.EndsWith("Tests")))
    foreach (var method in type.GetMethods(BindingFlags.Public | BindingFlags.Static)) {
      var test = new TestCase($"{type.FullName}.{method.Name}", new Uri(Id), source);
      if (filter?.MatchTestCase(test, _ => test.FullyQualifiedName) == false) continue;
      var result = new TestResult(test) { Outcome = TestOutcome.Passed };
      try { method.Invoke(null, null); } catch (TargetInvocationException error) {
        result.Outcome = error.InnerException is NotSupportedException ? TestOutcome.Skipped : TestOutcome.Failed;
        result.ErrorMessage = error.InnerException.Message;
      }
      handle.RecordResult(result);
    }
  }
}`;

/** A library and its tests. They run on the SDK's own VSTest through a small adapter, and so need no package. */
export const DOTNET_PROJECT = {
  "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
  "src/App/App.csproj": sdkProject(""),
  "src/App/One.cs": "namespace App; public class One { public static int Value = 1; }",
  "tools/Sample.TestAdapter/Sample.TestAdapter.csproj": sdkProject(`<ItemGroup>${OBJECT_MODEL}</ItemGroup>`),
  "tools/Sample.TestAdapter/Adapter.cs": ADAPTER,
  "tests/App.Tests/App.Tests.csproj": sdkProject(`
    <PropertyGroup><IsTestProject>true</IsTestProject><GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles></PropertyGroup>
    <ItemGroup>
      <Reference Include="$(MSBuildExtensionsPath)testhost.dll" />
      <ProjectReference Include="../../src/App/App.csproj;../../tools/Sample.TestAdapter/Sample.TestAdapter.csproj" />
    </ItemGroup>`),
};
