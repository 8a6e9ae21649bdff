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
    typedef iterator_<T> iterator;
    typedef iterator_<T> const_iterator;
    typedef iterator_<T> reverse_iterator;
    typedef iterator_<T> const_reverse_iterator;
    iterator_<T> begin();
    iterator_<T> end();
    iterator_<T> cbegin();
    iterator_<T> cend();
    iterator_<T> rbegin();
    iterator_<T> rend();
    iterator_<T> crbegin();
    iterator_<T> crend();
    iterator_<T> erase(...);
    iterator_<T> find(...);
    iterator_<T> lower_bound(...);
    iterator_<T> upper_bound(...);
    size_t size(); size_t length(); bool empty();
  };
  template <class T> struct sequence_ : range_<T> {
    T& operator[](size_t); T& at(size_t); T& front(); T& back(); T& top(); T* data();
    void push_back(T); void push_front(T); void push(T);
    T& emplace_back(...); T& emplace_front(...); iterator_<T> insert(...); iterator_<T> emplace(...);
  };
  template <class T> class vector : public sequence_<T> {};
  template <class T> class deque : public sequence_<T> {};
  template <class T> class list : public sequence_<T> {};
  template <class T> class forward_list : public sequence_<T> {};
  template <class T> class array : public sequence_<T> {};
  template <class T> class span : public sequence_<T> {};
  template <class T> class valarray : public sequence_<T> {};
  template <class T> class initializer_list : public sequence_<T> {};
  template <class T> class queue : public sequence_<T> {};
  template <class T> class stack : public sequence_<T> {};
  template <class T> class priority_queue : public sequence_<T> {};
  template <class T> struct set_ : range_<T> {
    pair<iterator_<T>, bool> insert(...); pair<iterator_<T>, bool> emplace(...); pair<iterator_<T>, bool> try_emplace(...);
    pair<iterator_<T>, bool> insert_or_assign(...); pair<iterator_<T>, iterator_<T>> equal_range(...); size_t count(...);
  };
  template <class T> class set : public set_<T> {};
  template <class T> class multiset : public set_<T> {};
  template <class T> class unordered_set : public set_<T> {};
  template <class T> class unordered_multiset : public set_<T> {};
  template <class K, class V> class map : public set_<pair<K, V>> {
    typedef K key_type; typedef V mapped_type; V& operator[](K); V& at(K);
  };
  template <class K, class V> class multimap : public set_<pair<K, V>> {
    typedef K key_type; typedef V mapped_type; V& operator[](K); V& at(K);
  };
  template <class K, class V> class unordered_map : public set_<pair<K, V>> {
    typedef K key_type; typedef V mapped_type; V& operator[](K); V& at(K);
  };
  template <class K, class V> class unordered_multimap : public set_<pair<K, V>> {
    typedef K key_type; typedef V mapped_type; V& operator[](K); V& at(K);
  };
  template <class T> struct text_ : sequence_<T> {
    T* c_str(); size_t find(...); size_t rfind(...); int compare(...);
  };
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
  template <class T> struct pointer_ {
    typedef T element_type; T* get(); T* operator->(); T& operator*(); T& operator[](size_t);
  };
  template <class T> class unique_ptr : public pointer_<T> { T* release(); };
  template <class T> class shared_ptr : public pointer_<T> {};
  template <class T> class weak_ptr { shared_ptr<T> lock(); };
  template <class T> class enable_shared_from_this {
    shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this();
  };
  template <class T> unique_ptr<T> make_unique(...);
  template <class T> shared_ptr<T> make_shared(...);
  template <class T> shared_ptr<T> allocate_shared(...);
  template <class T> shared_ptr<T> static_pointer_cast(...);
  template <class T> shared_ptr<T> dynamic_pointer_cast(...);
  template <class T> shared_ptr<T> const_pointer_cast(...);
  template <class T> class optional {
    T& value(); T value_or(...); T& emplace(...); T* operator->(); T& operator*();
  };
  template <class T> class expected {
    T& value(); T value_or(...); T& emplace(...); T* operator->(); T& operator*();
  };
  template <class T> class reference_wrapper { T& get(); operator T&(); };
  template <class T> class atomic { T load(...); T exchange(...); T operator->(); operator T(); };
  template <class T> class future { T get(); };
  template <class T> class shared_future { T get(); };
  template <class F> class function {};
  template <class T> T move(T);
  template <class T> T forward(T);
  template <class T> T as_const(T);
  template <class T> T any_cast(T);
  template <class T> T bit_cast(T);
  template <class T> T declval();
  template <class T> T min(T, ...);
  template <class T> T max(T, ...);
  template <class T> T clamp(T, ...);
  template <class T> T exchange(T, ...);
  template <class T> T next(T, ...);
  template <class T> T prev(T, ...);
  template <class T> T find(T, ...);
  template <class T> T find_if(T, ...);
  template <class T> T find_if_not(T, ...);
  template <class T> T lower_bound(T, ...);
  template <class T> T upper_bound(T, ...);
  template <class T> T min_element(T, ...);
  template <class T> T max_element(T, ...);
  template <class T> T remove_if(T, ...);
  template <class T> T get(...);
  template <class T> T* get_if(...);
  template <class T> T* addressof(T&);
  template <class T> reference_wrapper<T> ref(T&);
  template <class T> optional<T> make_optional(T);
  template <class A, class B> pair<A, B> make_pair(A, B);
  template <class C> typename C::iterator begin(C&);
  template <class C> typename C::iterator end(C&);
  template <class C> typename C::iterator cbegin(C&);
  template <class C> typename C::iterator cend(C&);
  template <class T> struct decay { typedef T type; }; template <class T> using decay_t = T;
  template <class T> struct remove_reference { typedef T type; }; template <class T> using remove_reference_t = T;
  template <class T> struct remove_cv { typedef T type; }; template <class T> using remove_cv_t = T;
  template <class T> struct remove_const { typedef T type; }; template <class T> using remove_const_t = T;
  template <class T> struct remove_cvref { typedef T type; }; template <class T> using remove_cvref_t = T;
  template <class T> struct add_const { typedef T type; }; template <class T> using add_const_t = T;
  template <class T> struct type_identity { typedef T type; }; template <class T> using type_identity_t = T;
  template <bool B, class T = void> struct enable_if { typedef T type; };
  template <bool B, class T = void> using enable_if_t = T;
}
