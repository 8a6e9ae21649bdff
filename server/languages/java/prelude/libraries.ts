// The parts of common libraries through which a repository's own types come back to it.
import { returning } from './notation.ts';

const stubbing = `
  static <T> T mock(Class<T> type, Object... settings); static <T> T spy(T object); static <T> T verify(T mock, Object... mode);
  static <T> T any(); static <T> T any(Class<T> type); static <T> T eq(T value); static <T> T argThat(ArgumentMatcher<T> test);
  static String anyString(); static int anyInt(); static long anyLong(); static boolean anyBoolean();
  ${returning('static Stubber', 'doReturn doThrow doNothing doAnswer')} static InOrder inOrder(Object... mocks);`;

const THROWS = 'static <T> T assertThrows(Class<T> type, Object... rest);';

const publisher = (name: string) => `
class ${name}<T> {
  static <U> ${name}<U> just(U... items); <R> ${name}<R> map(Function<T, R> f); <R> ${name}<R> flatMap(Function<T, Mono<R>> f);
  ${name}<T> filter(Predicate<T> test); ${name}<T> doOnNext(Consumer<T> action); Object subscribe(Consumer<T> action, Object... more);
  ${returning(`${name}<T>`, 'switchIfEmpty defaultIfEmpty onErrorResume doOnError timeout retry subscribeOn publishOn')}
  ${name === 'Mono' ? returning('T', 'block') : `${returning('T', 'blockFirst blockLast')} Mono<List<T>> collectList();`}
}`;

/** Methods that make an instance of the class that they are given after `before` other arguments. */
const making = (names: string, before: number): string =>
  names
    .split(' ')
    .map((name) => `<T> T ${name}(${'Object other, '.repeat(before)}Class<T> type, Object... rest);`)
    .join(' ');

const entityManager = `interface EntityManager { ${making('find getReference', 0)} <T> T merge(T entity); }`;

export const LIBRARY_PACKAGES = {
  'com.fasterxml.jackson.databind': `class ObjectMapper { ${making('readValue convertValue treeToValue', 1)} }`,
  'com.google.gson': `class Gson { ${making('fromJson', 1)} }`,
  'com.google.inject': `
    interface Injector { ${making('getInstance', 0)} }
    class Guice { ${returning('static Injector', 'createInjector')} }`,
  'jakarta.persistence': entityManager,
  'javax.persistence': entityManager,
  'org.springframework.context': `
    interface ApplicationContext { ${making('getBean', 0)} ${making('getBean', 1)} }
    interface ConfigurableApplicationContext extends ApplicationContext {}`,
  'org.springframework.boot': `
    class SpringApplication { ${returning('static org.springframework.context.ConfigurableApplicationContext', 'run')} }`,
  'org.assertj.core.api': `
    class Assertions { static <T> ListAssert<T> assertThat(Iterable<T> items); static <T> ObjectAssert<T> assertThat(T value); }
    class ObjectAssert<T> {
      ObjectAssert<T> satisfies(Consumer<T>... checks); ObjectAssert<T> matches(Predicate<T> test);
      <V> ObjectAssert<V> extracting(Function<T, V> f); ${returning('ObjectAssert<T>', 'as isNotNull')}
    }
    class ListAssert<T> {
      ${['all', 'any', 'none'].map((some) => `ListAssert<T> ${some}Match(Predicate<T> test); ListAssert<T> ${some}Satisfy(Consumer<T> check);`).join(' ')}
      <V> ListAssert<V> extracting(Function<T, V> f); ListAssert<T> filteredOn(Predicate<T> test);
      ${returning('ListAssert<T>', 'as hasSize isNotEmpty isNotNull')} ${returning('ObjectAssert<T>', 'first last element singleElement')}
    }`,
  'org.springframework.http': `
    class HttpEntity<T> { T getBody(); }
    class ResponseEntity<T> extends HttpEntity<T> {}`,
  'reactor.core.publisher': publisher('Mono') + publisher('Flux'),
  'org.junit.jupiter.api': `class Assertions { ${THROWS} static <T> T assertInstanceOf(Class<T> type, Object... rest); }`,
  'org.mockito': `
    interface ArgumentMatcher<T> { boolean matches(T value); }
    interface Stubber { <T> T when(T mock); ${returning('Stubber', 'doReturn doThrow doNothing')} }
    interface InOrder { <T> T verify(T mock, Object... mode); }
    class ArgumentCaptor<T> { T capture(); T getValue(); List<T> getAllValues(); static <U> ArgumentCaptor<U> forClass(Class<U> type); }
    class ArgumentMatchers { ${stubbing} }
    class Mockito extends ArgumentMatchers {}
    class BDDMockito extends Mockito { static <T> Then<T> then(T mock); interface Then<T> { T should(Object... mode); } }`,
  'org.springframework.data.domain': `
    interface Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); <U> Slice<U> map(Function<T, U> f); }
    interface Page<T> extends Slice<T> { <U> Page<U> map(Function<T, U> f); }`,
  'org.springframework.data.repository': `
    interface Repository<T, ID> {}
    interface CrudRepository<T, ID> extends Repository<T, ID> {
      <S extends T> S save(S entity); <S extends T> Iterable<S> saveAll(Iterable<S> entities); Optional<T> findById(ID id); boolean existsById(ID id);
      Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids); long count(); ${returning('void', 'delete deleteById deleteAll deleteAllById')}
    }
    interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> {
      <S extends T> List<S> saveAll(Iterable<S> entities); List<T> findAll(); List<T> findAllById(Iterable<ID> ids);
    }`,
  'org.springframework.data.jpa.repository': `
    import org.springframework.data.domain.*;
    interface JpaRepository<T, ID> extends org.springframework.data.repository.ListCrudRepository<T, ID> {
      List<T> findAll(Sort sort); Page<T> findAll(Pageable page); <S extends T> S saveAndFlush(S entity); <S extends T> List<S> saveAllAndFlush(Iterable<S> entities);
      T getReferenceById(ID id); T getById(ID id); T getOne(ID id);
      ${returning('void', 'flush deleteInBatch deleteAllInBatch deleteAllByIdInBatch')}
    }`,
};
