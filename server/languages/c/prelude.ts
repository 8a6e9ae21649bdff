// A model of the C++ standard library: only what carries a user's types from one expression to the next.
import { BUILTIN_DIR } from '../../model/paths.ts';
import type { Prelude } from '../../resolve/rules.ts';

const each = (names: string, declare: (name: string) => string): string => names.split(' ').map(declare).join('\n');

const text = `
namespace std {
template <class A, class B> struct pair { A first; B second; typedef A first_type; typedef B second_type; };
template <class A, class B, class C, class D, class E> struct tuple { A a_; B b_; C c_; D d_; E e_; };

template <class T> struct iterator_ {
  typedef T value_type;
  T& operator*(); T* operator->(); T& operator[](long);
  iterator_<T> operator+(long); iterator_<T> operator-(long); iterator_<T> base();
};
template <class T> struct range_ {
  typedef T value_type; typedef T& reference; typedef T& const_reference; typedef T* pointer; typedef size_t size_type;
  ${each('iterator const_iterator reverse_iterator const_reverse_iterator', (name) => `typedef iterator_<T> ${name};`)}
  ${each('begin end cbegin cend rbegin rend crbegin crend', (name) => `iterator_<T> ${name}();`)}
  ${each('erase find lower_bound upper_bound', (name) => `iterator_<T> ${name}(...);`)}
  size_t size(); size_t length(); bool empty();
};
template <class T> struct sequence_ : range_<T> {
  T& operator[](size_t); T& at(size_t); T& front(); T& back(); T& top(); T* data();
  void push_back(T); void push_front(T); void push(T);
  T& emplace_back(...); T& emplace_front(...); iterator_<T> insert(...); iterator_<T> emplace(...);
};
${each(
  'vector deque list forward_list array span valarray initializer_list queue stack priority_queue',
  (name) => `template <class T> class ${name} : public sequence_<T> {};`,
)}

template <class T> struct set_ : range_<T> {
  pair<iterator_<T>, bool> insert(...); pair<iterator_<T>, bool> emplace(...); pair<iterator_<T>, bool> try_emplace(...);
  pair<iterator_<T>, bool> insert_or_assign(...); pair<iterator_<T>, iterator_<T>> equal_range(...); size_t count(...);
};
${each(
  'set multiset unordered_set unordered_multiset',
  (name) => `template <class T> class ${name} : public set_<T> {};`,
)}
${each(
  'map multimap unordered_map unordered_multimap',
  (name) => `template <class K, class V> class ${name} : public set_<pair<K, V>> {
    typedef K key_type; typedef V mapped_type; V& operator[](K); V& at(K);
  };`,
)}

template <class T> struct text_ : sequence_<T> { T* c_str(); size_t find(...); size_t rfind(...); int compare(...); };
template <class T> class basic_string_view : public text_<T> {
  basic_string_view(); basic_string_view(T*, ...); basic_string_view<T> substr(...);
};
template <class T> class basic_string : public text_<T> {
  basic_string(); basic_string(T*, ...); template <class A, class B> basic_string(A, B, ...);
  operator basic_string_view<T>();
  basic_string<T> substr(...); basic_string<T>& append(...); basic_string<T> operator+(T*);
};
typedef basic_string<char> string; typedef basic_string<wchar_t> wstring; typedef basic_string_view<char> string_view;
string to_string(...);

template <class T> struct pointer_ { typedef T element_type; T* get(); T* operator->(); T& operator*(); T& operator[](size_t); };
template <class T> class unique_ptr : public pointer_<T> { T* release(); };
template <class T> class shared_ptr : public pointer_<T> {};
template <class T> class weak_ptr { shared_ptr<T> lock(); };
template <class T> class enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T> unique_ptr<T> make_unique(...);
${each(
  'make_shared allocate_shared static_pointer_cast dynamic_pointer_cast const_pointer_cast',
  (name) => `template <class T> shared_ptr<T> ${name}(...);`,
)}
${each(
  'optional expected',
  (name) =>
    `template <class T> class ${name} { T& value(); T value_or(...); T& emplace(...); T* operator->(); T& operator*(); };`,
)}
template <class T> class reference_wrapper { T& get(); operator T&(); };
template <class T> class atomic { T load(...); T exchange(...); T operator->(); operator T(); };
${each('future shared_future', (name) => `template <class T> class ${name} { T get(); };`)}
template <class F> class function {};

${each('move forward as_const any_cast bit_cast', (name) => `template <class T> T ${name}(T);`)}
template <class T> T declval();
${each(
  'min max clamp exchange next prev find find_if find_if_not lower_bound upper_bound min_element max_element remove_if',
  (name) => `template <class T> T ${name}(T, ...);`,
)}
template <class T> T get(...);
template <class T> T* get_if(...);
template <class T> T* addressof(T&);
template <class T> reference_wrapper<T> ref(T&);
template <class T> optional<T> make_optional(T);
template <class A, class B> pair<A, B> make_pair(A, B);
${each('begin end cbegin cend', (name) => `template <class C> typename C::iterator ${name}(C&);`)}
${each(
  'decay remove_reference remove_cv remove_const remove_cvref add_const type_identity',
  (name) => `template <class T> struct ${name} { typedef T type; }; template <class T> using ${name}_t = T;`,
)}
template <bool B, class T = void> struct enable_if { typedef T type; };
template <bool B, class T = void> using enable_if_t = T;
}
`;

export const PRELUDE: Prelude = { path: `${BUILTIN_DIR}/c/std.hpp`, text };
