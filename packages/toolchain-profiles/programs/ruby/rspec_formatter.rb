# A formatter for RSpec, which also takes over its loading of files.
require_relative "brunch_report"

RSpec::Core::Configuration.prepend(Module.new do
  private def load(file)
    BrunchReport.loading(file) { Kernel.load(file) }
  end
end)

class BrunchFormatter
  RSpec::Core::Formatters.register self, :start, :stop

  def initialize(_output) end

  def start(notification)
    @count = notification.count
  end

  # RSpec calls this even when an example exits.
  def stop(notification)
    ended = notification.examples.select { |example| example.execution_result.status }
    ended.each { |example| note(example, example.metadata, example.execution_result) }
    BrunchReport.write if ended.size == @count
  end

  def note(example, metadata, result)
    # An example with no title is named for its matcher, and so differently if it fails before that.
    title = metadata[:description_args].empty? ? "(no title)" : metadata[:description]
    name = [*example.example_group.parent_groups.reverse.map(&:description), title].join(" \u203a ")
    errors = result.exception.respond_to?(:all_exceptions) ? result.exception.all_exceptions : [result.exception]
    text = errors.compact.map { |error| BrunchReport.describe(error) }.join("\n")
    outcome = { failed: "failure", pending: "skipped" }[result.status]
    BrunchReport.add(File.expand_path(metadata[:rerun_file_path]), metadata[:scoped_id].split(":").map(&:to_i), name, outcome, text)
  end
end
