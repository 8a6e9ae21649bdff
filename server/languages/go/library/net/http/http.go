package http
type Header map[string][]string
func (*Header) Add(_, _ string)
func (*Header) Set(_, _ string)
func (*Header) Del(string)
func (*Header) Get(string) string
func (*Header) Values(string) []string
func (*Header) Clone() Header
func (*Header) Write(any) error
func (*Header) WriteSubset(_, _ any) error
type Handler interface { ServeHTTP(ResponseWriter, *Request) }
type ResponseWriter interface { Header() Header; Write([]byte) (int, error); WriteHeader(int) }
type RoundTripper interface { RoundTrip(*Request) (*Response, error) }
type Flusher interface { Flush() }
