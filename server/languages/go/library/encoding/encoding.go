package encoding
type TextMarshaler interface { MarshalText() ([]byte, error) }
type TextUnmarshaler interface { UnmarshalText([]byte) error }
type BinaryMarshaler interface { MarshalBinary() ([]byte, error) }
type BinaryUnmarshaler interface { UnmarshalBinary([]byte) error }
