package fmt
type Stringer interface { String() string }
type GoStringer interface { GoString() string }
