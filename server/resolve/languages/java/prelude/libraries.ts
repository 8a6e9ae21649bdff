// The parts of common libraries through which a repository's own types come back to it.
import { returning } from './notation.ts';

const stubbing = `
  static <T> T mock(Class<T> type, Object... settings); static <T> T spy(T object); static <T> T verify(T mock, Object... mode);
  static <T> T any(); static <T> T any(Class<T> type); static <T> T eq(T value); static <T> T argThat(ArgumentMatcher<T> test);
  static String anyString(); static int anyInt(); static long anyLong(); static boolean anyBoolean();
  ${returning('static Stubber', 'doReturn doThrow doNothing doAnswer')} static InOrder inOrder(Object... mocks);`;

const THROWS = 'static <T> T assertThrows(Class<T> type, Object... rest);';

export const LIBRARY_PACKAGES = {
  'org.junit.jupiter.api': `class Assertions { ${THROWS} static <T> T assertInstanceOf(Class<T> type, Object... rest); }`,
  'org.mockito': `
    interface ArgumentMatcher<T> { boolean matches(T value); }
    interface Stubber { <T> T when(T mock); ${returning('Stubber', 'doReturn doThrow doNothing')} }
    interface InOrder { <T> T verify(T mock, Object... mode); }
    class ArgumentCaptor<T> { T capture(); T getValue(); List<T> getAllValues(); static <U> ArgumentCaptor<U> forClass(Class<U> type); }
    class ArgumentMatchers { ${stubbing} }
    class Mockito extends ArgumentMatchers {}`,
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
