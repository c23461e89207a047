import { Component, type ReactNode } from "react";
import { Problem } from "../parts/states.js";

/** A page that breaks says so, and leaves the others working. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly error?: Error }> {
  override state: { readonly error?: Error } = {};

  static getDerivedStateFromError(error: Error): { readonly error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <div className="page">
        <Problem error={error} retry={() => this.setState({ error: undefined })} />
      </div>
    );
  }
}
