# Loads test files one by one and writes a JUnit report, so that the project needs no gem for it. RSpec and minitest
# would otherwise run no test at all once one file fails to load.
module BrunchReport
  PATH = ENV.delete("BRUNCH_REPORT")
  PROCESS = Process.pid
  CASES = []

  def self.loading(file)
    yield
  rescue ScriptError, StandardError, SystemExit => error
    unparsed = error.is_a?(SyntaxError) && error.message.lines.first.include?("#{file}:")
    kind = error.is_a?(SystemExit) ? "crash" : unparsed ? "syntax" : "load"
    add(file, [], "(the whole file)", "failure", describe(error), kind)
  end

  def self.describe(error)
    frames = (error.backtrace || []).select { |frame| frame.start_with?(Dir.pwd) && !frame.include?("/vendor/") }
    ["#{error.class}: #{error.message}", *frames].join("\n")
  end

  # Tests run in a random order, and twins are told apart by their place in the report.
  def self.add(file, position, name, outcome, text, kind = "")
    inner = outcome ? "<#{outcome} type=\"#{kind}\">#{escape(text)}</#{outcome}>" : ""
    CASES << [file, position, "<testcase file=\"#{escape(file)}\" name=\"#{escape(name)}\">#{inner}</testcase>"]
  end

  def self.escape(text)
    text.to_s.dup.force_encoding("UTF-8").scrub("?").gsub(/[\x00-\x08\x0b\x0c\x0e-\x1f]/, "?").encode(xml: :attr)[1..-2]
  end

  def self.write
    File.binwrite(PATH, "<testsuite>#{CASES.sort.map(&:last).join}</testsuite>") if Process.pid == PROCESS
  end
end
