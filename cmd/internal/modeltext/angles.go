package modeltext

import "strings"

// WithoutAngles rewords context for a client that turns < and > into HTML entities.
// Quoted text cannot pose as the fence that results, since its own ⟦ and ⟧ are replaced.
func WithoutAngles(context string) string {
	return strings.NewReplacer(
		Open, "⟦"+strings.Trim(Open, "<>")+"⟧", Close, "⟦"+strings.Trim(Close, "<>")+"⟧",
		"⟦", "[", "⟧", "]", "<", "‹", ">", "›",
	).Replace(context)
}
