# Records what Ruby itself finds at each probe that ruby.mjs has put into a program, and writes it at exit.
require 'json'
require 'socket'

module KnockonTrace
  ROOT = "#{ENV.fetch('TRACE_ROOT')}/"
  NAMES = JSON.parse(File.read("#{ROOT}.probes.json"))
  CLASS, METHOD = %i[class method].map { |name| Kernel.instance_method(name) }
  NAME, ANCESTORS = %i[name ancestors].map { |name| Module.instance_method(name) }
  PID = Process.pid

  @seen = Array.new(NAMES.size)
  @found = Hash.new { |all, probe| all[probe] = [] }

  class << self
    # The receiver of a call.
    def r(probe, receiver)
      kind = Module === receiver ? receiver.singleton_class : CLASS.bind_call(receiver)
      note(probe) { callee(receiver, NAMES[probe].to_sym) } if fresh?(probe, kind)
      receiver
    end

    # A call on self. A bare word may be a local instead.
    def s(probe, receiver, defined = 'method')
      r(probe, receiver) if defined == 'method'
      true
    end

    # A macro that defines methods on its receiver.
    def m(probe, receiver)
      note(probe) { { macro: receiver.__id__ } }
      true
    end

    # A constant, in its lexical scopes.
    def c(probe, nesting, value)
      note(probe) { constant(probe, nesting + ancestors(nesting.first || Object) + [Object]) } if fresh?(probe, nesting.first)
      value
    end

    # What stands before `::`.
    def q(probe, scope)
      note(probe) { constant(probe, ancestors(scope)) } if Module === scope && fresh?(probe, scope)
      scope
    end

    # The body of a class or a module.
    def d(probe, opened)
      note(probe) { { constant: NAME.bind_call(opened) } }
    end

    # The assignment of a constant.
    def a(probe, nesting)
      note(probe) { { constant: path(nesting.first || Object, NAMES[probe]) } }
      true
    end

    def write
      return unless Process.pid == PID

      File.write("#{ROOT}.trace-#{PID}.json", JSON.generate(found: @found.transform_values(&:uniq), families: families))
    end

    private

    def fresh?(probe, key)
      seen = (@seen[probe] ||= {}.compare_by_identity)
      !seen.key?(key) && (seen[key] = true)
    end

    def note(probe)
      finding = yield
      @found[probe] << finding if finding
    rescue NameError, TypeError
      # What `method_missing` answers is not judged.
    end

    def ancestors(mod) = ANCESTORS.bind_call(mod)

    def path(owner, name) = owner.equal?(Object) ? name : "#{NAME.bind_call(owner)}::#{name}"

    def constant(probe, scopes)
      owner = scopes.find { |scope| scope.const_defined?(NAMES[probe], false) }
      owner && { constant: path(owner, NAMES[probe]) }
    end

    def callee(receiver, name)
      return describe(receiver.instance_method(:initialize)) if name == :new && Class === receiver && !own?(METHOD.bind_call(receiver, name))
      return if Struct === receiver && receiver.members.include?(name.to_s.chomp('=').to_sym)

      method = METHOD.bind_call(receiver, name)
      # A relation passes on to its model what it does not have.
      if defined?(ActiveRecord::Relation) && ActiveRecord::Relation === receiver && passes_on?(method)
        return callee(receiver.klass, name)
      end

      describe(method, receiver) if method.owner.method_defined?(name) || method.owner.private_method_defined?(name)
    end

    def passes_on?(method)
      !method.owner.method_defined?(method.name) || NAME.bind_call(method.owner)&.end_with?('GeneratedRelationMethods')
    end

    def own?(method) = method.source_location&.first&.start_with?(ROOT)

    def describe(method, receiver = nil)
      file, line = method.source_location
      # A stub stands for a method that the run does not show.
      return if file&.match?(%r{/mocha/|/rspec/mocks/})

      owner = method.owner
      owners = [owner]
      owners << ancestors(receiver).find { |each| each.singleton_class.equal?(owner) } if Module === receiver
      generated = NAME.bind_call(owner)&.end_with?('::GeneratedAssociationMethods')
      owners << owner.module_parent if generated
      {
        name: method.name, original: method.original_name, generated: generated,
        file: own?(method) ? file.delete_prefix(ROOT) : nil, line: line, owners: owners.compact.map(&:__id__)
      }
    end

    # The methods of the program that have one name among the ancestors of one class.
    def families
      own = Hash.new do |all, mod|
        names = mod.instance_methods(false) + mod.private_instance_methods(false)
        methods = names.map { |name| mod.instance_method(name) }.select { |each| own?(each) || lets?(mod) }
        all[mod] = methods.filter_map { |each| describe(each) }
      end.compare_by_identity
      classes = ObjectSpace.each_object(Class).reject(&:singleton_class?).flat_map { |each| [each, each.singleton_class] }
      classes.flat_map { |each| ancestors(each).flat_map { own[_1] }.group_by { _1[:name] }.values.select { _1.size > 1 } }.uniq
    end

    def lets?(mod) = defined?(RSpec::Core::ExampleGroup) && mod < RSpec::Core::ExampleGroup
  end
end

# A suite may look for servers, such as one for LDAP. It gets no connection.
refuse = ->(*, **) { raise Errno::ECONNREFUSED }
%i[new open].each { |name| TCPSocket.define_singleton_method(name, &refuse) }
Socket.define_singleton_method(:tcp, &refuse)

$kt = KnockonTrace
at_exit { KnockonTrace.write }
