package jakarta.persistence; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface EntityManager {
  <T> T find(Class<T> type, Object... rest); <T> T getReference(Class<T> type, Object... rest); <T> T merge(T entity);
}
