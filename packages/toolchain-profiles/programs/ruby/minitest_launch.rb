# Runs the minitest files that files.txt lists, and reports their results.
require_relative "brunch_report"

files = File.readlines(File.join(__dir__, "files.txt"), chomp: true, encoding: "UTF-8")
owners = {}
files.each do |file|
  BrunchReport.loading(file) { require file }
  Minitest::Runnable.runnables.each { |each| owners[each.name] ||= file } if defined?(Minitest::Runnable)
end

require "minitest/autorun"

Minitest::CompositeReporter.prepend(Module.new do
  define_method(:record) do |result|
    file, line = result.source_location
    # A test from a shared module belongs to the file of the class that includes it.
    file = owners.fetch(result.klass, file) unless files.include?(file)
    # The number in a spec's name changes when one is added above it.
    name = "#{result.klass} \u203a #{result.name.sub(/^test_\d{4}_/, "")}"
    outcome = result.skipped? ? "skipped" : result.passed? ? nil : "failure"
    BrunchReport.add(file, [line], name, outcome, result.failures.map { |each| BrunchReport.describe(each.error) }.join("\n"))
    super(result)
  end

  def report
    BrunchReport.write
    super
  end
end)
