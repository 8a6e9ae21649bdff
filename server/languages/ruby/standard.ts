// What is known of Ruby's own library and of Rails's: names, and no declarations.
import { words } from '../../model/collections.ts';

export const STANDARD_CONSTANTS =
  words(`ARGF ARGV ArgumentError Array Base64 BasicObject Benchmark BigDecimal Binding Bundler
  CGI CSV Class ClosedQueueError Comparable Complex ConditionVariable Coverage DATA DRb Data Date DateTime Delegator
  DidYouMean Digest Dir ENV EOFError ERB Encoding EncodingError Enumerable Enumerator Errno Etc Exception FalseClass
  Fcntl Fiber FiberError File FileTest FileUtils Find Float FloatDomainError Forwardable FrozenError GC Gem Hash IO IOError
  IPAddr IRB IndexError Integer Interrupt JSON Kernel KeyError LoadError LocalJumpError Logger Marshal MatchData Math
  Matrix Method Minitest MiniTest Module Monitor MonitorMixin Mutex NameError Net NilClass NoMatchingPatternError
  NoMemoryError NoMethodError NotImplementedError Numeric Object ObjectSpace Observable Open3 OpenSSL OpenStruct OpenURI
  OptionParser PP PStore Pathname Proc Process Psych Queue RDoc REXML RUBY_ENGINE RUBY_ENGINE_VERSION RUBY_DESCRIPTION
  RUBY_PATCHLEVEL RUBY_PLATFORM RUBY_RELEASE_DATE RUBY_VERSION Ractor Rake Random Range RangeError Rational RbConfig
  Readline Regexp RegexpError Resolv Ripper RubyVM RuntimeError STDERR STDIN STDOUT ScriptError SecureRandom
  SecurityError Set Shellwords Signal SignalException SimpleDelegator SingleForwardable Singleton SizedQueue Socket
  SocketError StandardError StopIteration String StringIO StringScanner Struct Symbol SyntaxError SystemCallError
  SystemExit SystemStackError TCPServer TCPSocket TOPLEVEL_BINDING TSort Tempfile Test Thread ThreadError Time Timeout
  TracePoint TrueClass TypeError UDPSocket UNIXSocket URI UnboundMethod UncaughtThrowError Warning WeakRef YAML
  ZeroDivisionError Zlib`);

/** The first segments of what `require` finds with no gem. */
export const STANDARD_FILES =
  words(`base64 benchmark bigdecimal bundler cgi csv date delegate digest English erb etc fileutils
  find forwardable io ipaddr json logger monitor net observer open-uri open3 openssl optparse ostruct pathname pp psych
  rbconfig resolv ripper rubygems securerandom set shellwords singleton socket stringio strscan tempfile time timeout
  tmpdir tsort uri weakref yaml zlib`);

/** The constants that come with these gems, whichever manifest lists them. */
export const BUNDLED: Record<string, string> = Object.fromEntries(
  Object.entries({
    rails: `Rails AbstractController ActionCable ActionController ActionDispatch ActionMailbox ActionMailer ActionText
      ActionView ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport Arel GlobalID HashWithIndifferentAccess Mime`,
    rspec: 'RSpec',
    rack: 'Rack',
    i18n: 'I18n',
  }).flatMap(([gem, names]) => [...words(names)].map((name) => [name, gem])),
);

/** Of the library's classes that a repository often adds to, through one and for another. */
export const SUPERCLASSES: Record<string, string> = {
  Class: 'Module',
  Integer: 'Numeric',
  Float: 'Numeric',
  StandardError: 'Exception',
  RuntimeError: 'StandardError',
  'ActionController::TestCase': 'ActiveSupport::TestCase',
  'ActionDispatch::IntegrationTest': 'ActiveSupport::TestCase',
  'ActionDispatch::SystemTestCase': 'ActiveSupport::TestCase',
  'ActionMailer::TestCase': 'ActiveSupport::TestCase',
  'ActionView::TestCase': 'ActiveSupport::TestCase',
  'ActiveJob::TestCase': 'ActiveSupport::TestCase',
  'ActiveSupport::TestCase': 'Minitest::Test',
  'Minitest::Spec': 'Minitest::Test',
};

/** Their values are seldom of a subclass, so a test for one says all that there is to know. */
export const CONCRETE = words('String Symbol Integer Float Hash Array Proc Regexp Range Time Date NilClass');

/** Their instances pass on what they do not have, or are classes themselves. */
export const FORWARDING = /Delegator$|Decorator$|Proxy$|^(Class|Module|Struct|WeakRef)$/;

/** What every object has, with ActiveSupport's additions. */
export const OBJECT_METHODS =
  words(`! != == === =~ <=> Array Complex Float Hash Integer Rational String URI Pathname BigDecimal
  __callee__ __dir__ __id__ __method__ __send__ abort as_json at_exit autoload binding blank? block_given? caller
  caller_locations catch class clone deep_dup define_singleton_method display dup enum_for eql? equal? eval exec exit exit!
  extend fail fork format freeze frozen? gem gets hash html_safe? in? initialize inspect instance_eval instance_exec
  instance_of? instance_variable_defined? instance_variable_get instance_variable_set instance_variables is_a? itself
  kind_of? lambda load loop method methods nil? object_id open p pp presence present? print printf private_methods proc
  public_method public_methods public_send puts raise rand remove_instance_variable require require_dependency
  require_relative respond_to? send silence_warnings singleton_class singleton_methods sleep spawn sprintf srand system
  tap then throw to_enum to_json to_param to_query to_s to_yaml trap try try! warn with_options yield_self`);

export const MODULE_METHODS =
  words(`< <= > >= alias_attribute alias_method allocate ancestors attr attr_accessor attr_reader
  attr_writer cattr_accessor cattr_reader cattr_writer class_attribute class_eval class_exec class_variable_get
  class_variable_set const_defined? const_get const_set constants define_method delegate delegate_missing_to descendants
  include include? included_modules instance_method instance_methods mattr_accessor mattr_reader mattr_writer
  method_defined? module_eval module_function name new prepend private private_class_method private_constant protected
  public public_class_method public_instance_methods refine remove_const remove_method subclasses superclass
  thread_mattr_accessor undef_method using`);

/** The library's mixins whose methods can be listed. A class with no others has no method that is not known. */
export const MIXIN_METHODS: Record<string, ReadonlySet<string>> = {
  'Comparable#': words('< <= > >= between? clamp'),
  'Singleton#': words('instance'),
  'Forwardable#': words(
    'def_delegator def_delegators def_instance_delegator def_instance_delegators instance_delegate',
  ),
  'ActiveSupport::Concern#': words('included prepended class_methods'),
  'Enumerable#': words(`all? any? chunk chunk_while collect collect_concat compact count cycle detect drop drop_while
    each_cons each_entry each_slice each_with_index each_with_object entries exclude? filter filter_map find find_all
    find_index first flat_map grep grep_v group_by include? index_by index_with inject lazy many? map max max_by member?
    min min_by minmax minmax_by none? one? partition pluck reduce reject reverse_each select slice_after slice_before
    slice_when sort sort_by sum take take_while tally to_a to_h to_set uniq zip`),
};

/** What RSpec and minitest give to groups and examples. */
export const SUITE_METHOD =
  /^(?:(?:be|have|assert|refute|a|an|receive|raise|yield|shared|include|it|and)(?:_\w+\??)?|x?(?:describe|context|it|specify|example|feature|scenario)|expect\w*|allow\w*|is_expected|eq|eql|equal|match(?:_array)?|change|contain_exactly|(?:start|end)_with|satisfy|output|all|anything|(?:hash|array)_including|kind_of|instance_of|(?:instance_|class_|object_)?(?:double|spy)|(?:stub|hide)_const|let!?|subject!?|before|after|around|pending|skip|aggregate_failures|described_class|create|build|(?:create|build)_(?:list|stubbed)|attributes_for|get|post|put|patch|delete|response|request|redirect_to|render_template|visit|page|click_\w+|fill_in|within|travel(?:_to)?|freeze_time)$/;

/** Methods of Rails's classes that an application often replaces outright. */
export const REPLACED =
  words(`as_json attributes cache_key cache_version default_scope default_url_options delete destroy
  find human_attribute_name id model_name name new_record? persisted? primary_key readonly? reload save save! serializable_hash
  table_name table_name_prefix to_key to_model to_partial_path to_param update url_options valid? where`);
